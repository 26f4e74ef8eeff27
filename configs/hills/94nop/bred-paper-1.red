;redcode-94nop
;name Bred paper 1
;author evolve
;strategy Paper started twice (Self-checking silk)
;assert CORESIZE == 8000

; Paper started twice
e_count equ    8
e_away  equ    4009

; Self-checking silk
p_step      equ    1849
p_row       equ    4333
p_ring      equ    2667                       ; the step of a three-point imp
p_kind      equ    3                          ; 1 wipes past the copy, 2 lays a far row, and 3 does both
p_processes equ    (6+p_kind/3*2)

; Parallel processes
f_mark1 equ    2541
f_mark2 equ    803
f_mark3 equ    6958

; Paper started twice
; Parallel processes start one copy far away, and then the original.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first spl    1, {f_mark1
        spl    1, {f_mark2
        spl    1, {f_mark3
        mov.i  <e_boot, {e_boot
e_boot  spl    e_away, p_body+e_count
; Self-checking silk
; Keeps starting and writing copies, and wipes the cells just past each. It goes round again
; only if its source pointer is back on the empty cell below, so a damaged copy dies.
p_body  spl    p_step, <p_check
        mov.i  >p_check, }p_body
        mov.i  p_bomb, }p_row
        mov.i  p_bomb+1, }p_body
p_check jmz.f  p_body, p_processes/2
p_bomb  dat    <2*p_ring, <p_ring
        dat    0, 0
        dat    0, 0

        end    e_first
