;name DAT clear
; technique: d-clear
;role clear gate-clear
;weight 5
;strategy Wipes the core with DATs, through a pointer that stops imps.
;assert !ICWS88

width   equ 0 ; 1, 1, 2, 3
follows equ 0 ; 0, 1, 1 ; whether the DJN decrements through the same pointer, or lays its own trail
trail   equ 0 ; MAXLENGTH..CORESIZE/2
skip    equ 0 ; 2..8 ; a bomb that lands on the pointer sends it this far past the code
ring    equ 0 ; = inverse(3) ; the step of a three-point imp

wipe    mov.i  bomb, >gate
        for    width-1
        mov.i  bomb, >gate
        rof
        for    follows
        djn.f  wipe, >gate
        rof
        for    !follows
        djn.f  wipe, <gate-trail        ; modes $ <{
        rof
bomb    dat    <ring, bomb-gate+skip    ; modes <<>{} $
