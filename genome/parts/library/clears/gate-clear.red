;name Decrementing clear
;role clear gate-clear
;weight 1
;strategy Wipes every other cell and decrements the rest, through a pointer that stops imps.
;assert !ICWS88

ring    equ 2667 ; = inverse(3) ; the step of a three-point imp

wipe    mov.i  bomb, >gate
        djn.f  wipe, >gate
bomb    dat    <ring, bomb-gate+2
