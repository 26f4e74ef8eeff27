;name Looping silk
;role paper
;weight 20
;strategy A silk stage sends out a copy, whose body keeps copying itself and bombing.
;assert !ICWS88

step1   equ 1801 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 3359 ; MAXLENGTH..CORESIZE-MAXLENGTH
step3   equ 5107 ; MAXLENGTH..CORESIZE-MAXLENGTH
row     equ 900  ; MAXLENGTH..CORESIZE-MAXLENGTH
trail   equ 700  ; MAXLENGTH..CORESIZE-MAXLENGTH
ring    equ 2667 ; = inverse(3) ; the step of a three-point imp
processes equ 8

;freeze
head    spl    @0, }step1
        mov.i  }head, >head
body    spl    @0, }step2
        mov.i  }body, >body
;thaw
        mov.i  bomb, >row
;freeze
        mov.i  {body, {tail
;thaw
tail    djn.f  step3, <trail
bomb    dat    <2*ring, <ring
