;name Imp pump
; technique: continuous imp launch
;role imp-launcher
;strategy Sends each new process one imp step further, which keeps an imp spiral growing.
;assert !ICWS88

points  equ 0 ; 3, 3, 3, 7
ring    equ 0 ; = inverse(points) ; the imp's step
mark    equ 0 ; 1..CORESIZE-1 ; the stride of the trail
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
label   equ 0 ; 1..CORESIZE-1
inA     equ 0 ; 0..1 ; whether the imp keeps its step in its A-number
;assert gcd(points, CORESIZE) == 1

pump    spl    #ring, <mark
        add.f  pump, launch
launch  djn.f  imp-count*ring, {trail
        dat    0, 0
        for    !inA
imp     mov.i  #label, ring
        rof
        for    inA
imp     mov.i  #ring, *0
        rof
