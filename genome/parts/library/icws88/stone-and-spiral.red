;name Stone and imp spiral
; technique: stone and imp
;role engine
;weight 20
;strategy Copies a stone away and starts it, and then launches a spiral of imps.
;use stone stone
;assert ICWS88

points  equ 0 ; 3, 3, 7
ring    equ 0 ; = inverse(points) ; the imp's step
stoneAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
impAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
starts  equ 0 ; 1..5 ; how many processes the stone starts with
spiral  equ FIRST+impAway
;assert gcd(points, CORESIZE) == 1
;assert apart(stoneAway, impAway, impAway+ring, impAway+2*ring) > MAXLENGTH

;freeze
i       for    stone_LENGTH
        mov    stone_FIRST+i-1, FIRST+stoneAway+i-1
        rof
        for    starts
        spl    FIRST+stoneAway
        rof
        mov    imp, spiral
;thaw
;insert launch spiral-launch
;freeze
imp     mov    0, ring
;thaw
