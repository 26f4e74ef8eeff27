;redcode-tiny
;name Bred paper 4
;author evolve
;strategy Quick bombing run, then Paper started twice (Self-checking silk)
;assert CORESIZE == 800

; Paper started twice
e_count equ    6
e_away  equ    407

; Self-checking silk
p_step      equ    108
p_ring      equ    267                        ; the step of a three-point imp
p_kind      equ    1                          ; 1 wipes past the copy, 2 lays a far row, and 3 does both
p_processes equ    (6+p_kind/3*2)

; Parallel processes
f_mark1 equ    189
f_mark2 equ    581
f_mark3 equ    631

; Quick bombing run
o_hit      equ    551                        ; the first cell overwritten
o_hitStep  equ    205
o_nick     equ    705                        ; the first cell decremented
o_nickStep equ    232

; Quick bombing run
; Each line decrements one cell and overwrites another, before the enemy has moved far.
o_first mov.i  {o_first+o_nick+1*o_nickStep, o_first+o_hit+1*o_hitStep
        mov.i  {o_first+o_nick+2*o_nickStep, o_first+o_hit+2*o_hitStep
        mov.i  {o_first+o_nick+3*o_nickStep, o_first+o_hit+3*o_hitStep
        mov.i  {o_first+o_nick+4*o_nickStep, o_first+o_hit+4*o_hitStep
        mov.i  {o_first+o_nick+5*o_nickStep, o_first+o_hit+5*o_hitStep
        mov.i  {o_first+o_nick+6*o_nickStep, o_first+o_hit+6*o_hitStep
        mov.i  {o_first+o_nick+7*o_nickStep, o_first+o_hit+7*o_hitStep

; Paper started twice
; Parallel processes start one copy far away, and then the original.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
        spl    2, {f_mark1
        spl    1, {f_mark2
        spl    1, {f_mark3
        mov.i  <e_boot, {e_boot
e_boot  spl    e_away, p_body+e_count
; Self-checking silk
; Keeps starting and writing copies, and wipes the cells just past each. It goes round again
; only if its source pointer is back on the empty cell below, so a damaged copy dies.
p_body  spl    p_step, <p_check
        mov.i  >p_check, }p_body
        mov.i  p_bomb+1, }p_body
p_check jmz.f  p_body, p_processes/2
p_bomb  dat    <2*p_ring, <p_ring
        dat    0, 0

        end    o_first
