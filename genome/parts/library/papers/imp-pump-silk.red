;name Imp-launching silk
;role imp-paper
;weight 4
;strategy Each copy of a silk turns into a pump that feeds an imp spiral.
;assert !ICWS88

step    equ 1801 ; MAXLENGTH..CORESIZE-MAXLENGTH
points  equ 3    ; 3, 7
ring    equ 2667 ; = inverse(points) ; the imp's step
mark    equ 2500 ; 1..CORESIZE-1 ; the stride of the trail
trail   equ 700  ; MAXLENGTH..CORESIZE-MAXLENGTH
bombs   equ 1    ; 0..1
label   equ 40   ; 1..CORESIZE-1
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
