;name Binary launch
; technique: binary imp launch
;role spiral-launch
;strategy A tree of SPLs, each of whose leaves jumps one imp step further. It is the longest launch, and the quickest.

fours   equ 0 ; 1..2 ; sets of four processes
;assert 4*fours > points

;freeze
        for    fours > 1
        spl    8
        rof
i       for    fours
        spl    4
        spl    2
        jmp    spiral+ring*(4*i-4)
        jmp    spiral+ring*(4*i-3)
        spl    2
        jmp    spiral+ring*(4*i-2)
        jmp    spiral+ring*(4*i-1)
        rof
;thaw
