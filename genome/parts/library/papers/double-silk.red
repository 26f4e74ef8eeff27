;name Double silk
; technique: silk paper
;role paper
;weight 20
;strategy Two silk stages start each copy before it is written. A last stage copies backwards.
;assert !ICWS88

step1   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
step3   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
processes equ 8

;freeze
head    spl    @0, >step1               ; modes @ <>{}
        mov.i  }head, >head
middle  spl    @0, >step2               ; modes @ <>{}
        mov.i  }middle, >middle
;thaw
;insert attack payload
;freeze
        mov.i  {middle, {tail
;thaw
tail    djn.f  step3, <trail            ; modes $ <>{} opcodes djn.f djn.f jmp
