;name Silk with a bombing tail
;role paper
;weight 8
;strategy A silk stage starts a copy before it is written. Each copy lays rows
;strategy of bombs that also break imp rings, and then copies itself backwards.
;assert !ICWS88

step1   equ 1801 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 3359 ; MAXLENGTH..CORESIZE-MAXLENGTH
row1    equ 900  ; MAXLENGTH..CORESIZE-MAXLENGTH
row2    equ 6100 ; MAXLENGTH..CORESIZE-MAXLENGTH
row3    equ 3100 ; MAXLENGTH..CORESIZE-MAXLENGTH
rows    equ 2    ; 1..3
trail   equ 700  ; MAXLENGTH..CORESIZE-MAXLENGTH
ring    equ 2667 ; = inverse(3) ; the step of a three-point imp
processes equ 5+rows

;freeze
head    spl    @0, }step1
        mov.i  }head, >head
;thaw
        mov.i  bomb, >row1
        for    rows > 1
        mov.i  bomb, }row2
        rof
        for    rows > 2
        mov.i  bomb, {row3
        rof
;freeze
        mov.i  {head, {tail
;thaw
tail    djn.f  step2, <trail
bomb    dat    <ring, <2*ring
