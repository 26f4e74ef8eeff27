;name Stone and imp spiral
;role engine
;weight 20
;strategy Copies a stone away, and launches a spiral of imps from parallel processes, each of
;strategy which jumps one imp step further than the one before.
;use stone stone
;assert ICWS88

count   equ 8    ; 6..16
points  equ 3    ; 3, 3, 7
ring    equ 2667 ; = inverse(points) ; the imp's step
stoneAway equ 2000 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
impAway equ 5000 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
starts  equ 2    ; 1..5 ; how many processes the stone starts with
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
