;name Stone and imp spiral
; technique: stone and imp
;role engine
;weight 2+4*(MAXLENGTH >= 50)
;strategy Copies a stone away and starts it, and then launches a spiral of imps.
;use stone stone
;assert !ICWS88 && MAXPROCESSES > 16

points  equ 0 ; 3, 3, 7
ring    equ 0 ; = inverse(points) ; the imp's step
stoneAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
impAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
starts  equ 0 ; 1..4 ; how many processes the stone starts with
label   equ 0 ; 1..CORESIZE-1
inA     equ 0 ; 0..1 ; whether the imp keeps its step in its A-number
spiral  equ FIRST+impAway
;assert gcd(points, CORESIZE) == 1
;assert apart(stoneAway, impAway, impAway+ring, impAway+2*ring) > MAXLENGTH

;freeze
i       for    stone_LENGTH
        mov.i  stone_FIRST+i-1, FIRST+stoneAway+i-1
        rof
        for    starts
        spl    FIRST+stoneAway
        rof
        mov.i  imp, spiral
;thaw
;insert launch spiral-launch
;freeze
        for    !inA
imp     mov.i  #label, ring
        rof
        for    inA
imp     mov.i  #ring, *0
        rof
;thaw
