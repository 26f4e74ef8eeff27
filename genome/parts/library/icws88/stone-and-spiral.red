;name Stone and imp spiral
; technique: stone and imp, with a JMP/ADD launch
;role engine
;weight 20
;strategy Copies a stone away, and launches a spiral of imps from parallel processes, each of
;strategy which jumps one imp step further than the one before.
;use stone stone
;assert ICWS88

count   equ 0 ; 6..16
points  equ 0 ; 3, 3, 7
ring    equ 0 ; = inverse(points) ; the imp's step
stoneAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
impAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
starts  equ 0 ; 1..5 ; how many processes the stone starts with
;assert gcd(points, CORESIZE) == 1 && count > points
;assert apart(stoneAway, impAway, impAway+ring, impAway+2*ring) > MAXLENGTH

;freeze
i       for    stone_LENGTH
        mov    stone_FIRST+i-1, FIRST+stoneAway+i-1
        rof
        for    starts
        spl    FIRST+stoneAway
        rof
        mov    imp, FIRST+impAway
;thaw
;insert fork processes
;freeze
        spl    2
launch  jmp    @0, FIRST+impAway
        add    #ring, launch
        dat    #0, #0
imp     mov    0, ring
;thaw
