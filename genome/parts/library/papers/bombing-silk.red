;name Bombing silk
;role paper
;weight 2
;strategy Two silk stages, and then each copy lays two rows of bombs that also break imp rings.
;assert !ICWS88

step1   equ 1801 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 3359 ; MAXLENGTH..CORESIZE-MAXLENGTH
row1    equ 900  ; MAXLENGTH..CORESIZE-MAXLENGTH
row2    equ 6100 ; MAXLENGTH..CORESIZE-MAXLENGTH
ring    equ 2667 ; = inverse(3) ; the step of a three-point imp
processes equ 7

;freeze
head    spl    @0, <step1
        mov.i  }head, >head
middle  spl    @0, <step2
        mov.i  }middle, >middle
;thaw
        mov.i  bomb, }row1
        mov.i  bomb, >row2
bomb    dat    <2*ring, <ring
