;name Looping paper
; technique: paper with a copying loop
;role lone-paper
;weight 30
;strategy One process copies it line by line, and bombs as it goes. The process moves on to the
;strategy copy, and leaves another behind if there is room for one.
;assert !ICWS88

step    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
shift   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH ; from one copy to the next
width   equ 0 ; 1, 1, 2 ; lines copied in each round
bombs   equ 0 ; 1, 1, 2
row     equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
mark    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
label   equ 0 ; 1, 1..4
lines   equ 0 ; = (5+2*width+bombs)/width*width

;freeze
head    mov.ab #lines, #0
        sub.ab #shift, tail
        for    width
        mov.i  <head, <tail
        rof
;thaw
i       for    bombs
        mov.i  bomb, <i*row             ; modes $ <>{}
        rof
;freeze
        jmn.b  head+2, head
;thaw
        spl    head, }mark              ; modes $ <>{}
;freeze
tail    jmz.b  @0, step                 ; only into a copy that is whole
;thaw
bomb    dat    >label, }label           ; modes <>{} <>{}
