;redcode-tiny
;name Bred paper 3
;author evolve
;strategy Quick bombing run, then Paper started twice (Returning silk)
;assert CORESIZE == 800

; Paper started twice
e_count equ    6
e_away  equ    407

; Returning silk
p_step2 equ    460
p_row2  equ    254
p_ring  equ    267                        ; the step of a three-point imp

; Parallel processes
f_mark1 equ    72
f_mark2 equ    439
f_mark3 equ    57

; Quick bombing run
o_hit      equ    330                        ; the first cell overwritten
o_hitStep  equ    42
o_nick     equ    132                        ; the first cell decremented
o_nickStep equ    236

; Quick bombing run
; Each line decrements one cell and overwrites another, before the enemy has moved far.
o_first mov.i  {o_first+o_nick+1*o_nickStep, o_first+o_hit+1*o_hitStep
        mov.i  {o_first+o_nick+2*o_nickStep, o_first+o_hit+2*o_hitStep
        mov.i  {o_first+o_nick+3*o_nickStep, o_first+o_hit+3*o_hitStep
        mov.i  {o_first+o_nick+4*o_nickStep, o_first+o_hit+4*o_hitStep
        mov.i  {o_first+o_nick+5*o_nickStep, o_first+o_hit+5*o_hitStep
        mov.i  {o_first+o_nick+6*o_nickStep, o_first+o_hit+6*o_hitStep
        mov.i  {o_first+o_nick+7*o_nickStep, o_first+o_hit+7*o_hitStep
        mov.i  {o_first+o_nick+8*o_nickStep, o_first+o_hit+8*o_hitStep
        mov.i  {o_first+o_nick+9*o_nickStep, o_first+o_hit+9*o_hitStep

; Paper started twice
; Parallel processes start one copy far away, and then the original.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
        spl    2, {f_mark1
        spl    1, {f_mark2
        spl    1, {f_mark3
        mov.i  <e_boot, {e_boot
e_boot  spl    e_away, p_body+e_count
; Returning silk
; A silk stage sends out a copy. Then a loop copies itself and lays two rows of
; bombs, again and again, winding its source pointer back each time.
p_body  spl    p_step2
        mov.i  >p_body, }p_body
        mov.i  p_bomb, }p_body
        mov.i  p_bomb, >p_row2
        jmp    p_body, <p_body
p_bomb  dat    <p_ring, <2*p_ring

        end    o_first
