;name Parallel processes
; technique: parallel processes
;role processes
;strategy Makes processes that run each line together, and marks a far cell with each SPL.
; The part that holds this one says how many, in count.
;assert count >= 2 && count <= 8 && count <= MAXPROCESSES
;assert !ICWS88

mark1   equ 0 ; 2*MAXLENGTH..CORESIZE-2*MAXLENGTH
mark2   equ 0 ; 2*MAXLENGTH..CORESIZE-2*MAXLENGTH
mark3   equ 0 ; 2*MAXLENGTH..CORESIZE-2*MAXLENGTH

;freeze
        for    count == 5 || count == 6
        spl    2, {mark1
        rof
        for    count >= 7
        spl    1, {mark1
        rof
        for    count >= 3
        spl    1, {mark2
        rof
        for    count%2 == 0
        spl    1, {mark3
        rof
        for    count%2 == 1
        mov.i  -1, #0                   ; the first process makes this a SPL for the rest
        rof
;thaw
