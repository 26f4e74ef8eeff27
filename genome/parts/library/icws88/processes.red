;name Parallel processes
; technique: parallel processes
;role processes
;strategy Makes processes that run each line together.
; The part that holds this one says how many, in count. Each line stands for a binary digit of count-1.
;assert ICWS88
;assert count >= 2 && count <= 16

mark    equ 0 ; 2*MAXLENGTH..CORESIZE-2*MAXLENGTH

;freeze
        for    count > 8
        spl    1, <mark
        rof
        for    count > 4 && (count-1)/4%2 == 1
        spl    1, <2*mark
        rof
        for    count > 4 && (count-1)/4%2 == 0
        mov    -1, 0
        rof
        for    count > 2 && (count-1)/2%2 == 1
        spl    1, <3*mark
        rof
        for    count > 2 && (count-1)/2%2 == 0
        mov    -1, 0
        rof
        for    count%2 == 0
        spl    1, <4*mark
        rof
        for    count%2 == 1
        mov    -1, 0                    ; the first process makes this a SPL for the rest
        rof
;thaw
