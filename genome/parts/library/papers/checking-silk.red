;name Self-checking silk
;role paper
;weight 20+50*(MAXLENGTH >= 50)
;strategy Keeps starting and writing copies, and wipes the cells just past each. It goes round again
;strategy only if its source pointer is back on the empty cell below, so a damaged copy dies.
;assert !ICWS88

step    equ 1801 ; MAXLENGTH..CORESIZE-MAXLENGTH
row     equ 900  ; MAXLENGTH..CORESIZE-MAXLENGTH
ring    equ 2667 ; = inverse(3) ; the step of a three-point imp
kind    equ 1    ; 1..3 ; 1 wipes past the copy, 2 lays a far row, and 3 does both
processes equ 6+kind/3*2

; The pointer is half way down, so that a new copy winds it back by just as much as it needs.
;freeze
body    spl    step, <check
        mov.i  >check, }body
;thaw
        for    kind > 1
        mov.i  bomb, >row               ; modes $ >}
        rof
        for    kind != 2
        mov.i  bomb+1, }body
        rof
;freeze
check   jmz.f  body, processes/2
;thaw
bomb    dat    <2*ring, <ring
        for    processes/2-2
        dat    0, 0
        rof
