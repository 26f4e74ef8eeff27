;name Stone and imp spiral
; technique: stone and imp, with a JMP/ADD launch
;role engine
;weight 2+4*(MAXLENGTH >= 50)
;strategy Copies a stone away, and launches a spiral of imps from parallel processes, each of
;strategy which jumps one imp step further than the one before.
;use stone stone
;assert !ICWS88 && MAXPROCESSES > 16

count   equ 0 ; 4..8
points  equ 0 ; 3, 3, 7
ring    equ 0 ; = inverse(points) ; the imp's step
stoneAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
impAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
starts  equ 0 ; 1..4 ; how many processes the stone starts with
label   equ 0 ; 1..CORESIZE-1
;assert gcd(points, CORESIZE) == 1 && count > points
;assert apart(stoneAway, impAway, impAway+ring, impAway+2*ring) > MAXLENGTH

;freeze
i       for    stone_LENGTH
        mov.i  stone_FIRST+i-1, FIRST+stoneAway+i-1
        rof
        for    starts
        spl    FIRST+stoneAway
        rof
        mov.i  imp, FIRST+impAway
;thaw
;insert fork processes
;freeze
        spl    2
launch  jmp    FIRST+impAway
        add.a  #ring, launch
        dat    0, 0
imp     mov.i  #label, ring
;thaw
