;name Imp pump
; technique: continuous imp launch
;role imp-launcher
;strategy Sends each new process one imp step further, which keeps an imp spiral growing.
;assert !ICWS88

points  equ 0 ; 3, 7
ring    equ 0 ; = inverse(points) ; the imp's step
mark    equ 0 ; 1..CORESIZE-1 ; the stride of the trail
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
label   equ 0 ; 1..CORESIZE-1
;assert gcd(points, CORESIZE) == 1

pump    spl    #ring, <mark
        add.f  pump, launch
launch  djn.f  imp-count*ring, {trail
        dat    0, 0
imp     mov.i  #label, ring
