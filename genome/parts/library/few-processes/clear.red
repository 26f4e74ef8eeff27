;name Lone clear
; technique: d-clear
;role lone-stone
;strategy Wipes every other cell and decrements the rest, through a pointer that stops imps.
;assert !ICWS88

ring    equ 0 ; = inverse(3) ; the step of a three-point imp
gap     equ 0 ; 1..12

wipe    mov.i  bomb, >wipe-gap
        djn.f  wipe, >wipe-gap
bomb    dat    <ring, LENGTH+gap
