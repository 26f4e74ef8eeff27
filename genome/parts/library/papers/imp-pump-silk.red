;name Imp-launching silk
; technique: silk paper with a continuous imp launch
;role imp-paper
;strategy Each copy of a silk turns into a pump that feeds an imp spiral.
;assert !ICWS88

step    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
points  equ 0 ; 3, 3, 3, 7
ring    equ 0 ; = inverse(points) ; the imp's step
mark    equ 0 ; 1..CORESIZE-1 ; the stride of the trail
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
bombs   equ 0 ; 0, 1, 1, 1
label   equ 0 ; 1..CORESIZE-1
processes equ 6+2*bombs
;assert gcd(points, CORESIZE) == 1

;freeze
head    spl    @0, <step
        mov.i  }head, >head
pump    spl    #ring, <mark
;thaw
        for    bombs
        mov.i  bomb, @launch
        rof
        add.f  pump, launch
launch  djn.f  imp-count*ring, {trail
        for    bombs
bomb    dat    <label, <1
        rof
imp     mov.i  #label, ring
