;name Double silk
; technique: silk paper
;role paper
;weight 20
;strategy One or two silk stages start each copy before it is written. A last stage copies backwards.
;assert !ICWS88

stages  equ 0 ; 1..2
step1   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
step3   equ 0 ; 8..CORESIZE-8, 8..CORESIZE/30, 8..CORESIZE/30 ; a short one makes the copies creep
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
processes equ 2*stages+4

;freeze
        for    stages > 1
head    spl    @0, >step1               ; modes @ <>{}
        mov.i  }head, >head
        rof
middle  spl    @0, >step2               ; modes @ <>{}
        mov.i  }middle, >middle
;thaw
;insert attack payload
;freeze
        mov.i  {middle, {tail
;thaw
tail    djn.f  step3, <trail            ; modes $ <>{} opcodes djn.f djn.f jmp
