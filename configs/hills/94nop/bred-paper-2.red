;redcode-94nop
;name Bred paper 2
;author evolve
;strategy Table quickscan, then Two papers (Looping silk, Self-checking silk)
;assert CORESIZE == 8000

; Two papers
e_count      equ    8
e_firstAway  equ    7178
e_secondAway equ    4723

; Looping silk
p_step1 equ    468
p_step2 equ    1141
p_step3 equ    4399
p_row   equ    3301
p_trail equ    6427
p_ring  equ    2667                       ; the step of a three-point imp

; Self-checking silk
s_step      equ    1940
s_row       equ    3435
s_ring      equ    2667                       ; the step of a three-point imp
s_kind      equ    3                          ; 1 wipes past the copy, 2 lays a far row, and 3 does both
s_processes equ    (6+s_kind/3*2)

; Parallel processes
f_mark1 equ    7578
f_mark2 equ    362
f_mark3 equ    5979

; Table quickscan
o_seed     equ    6613                       ; entry k of the table is k*seed+1
o_factor   equ    7678                       ; so that entry k, less one, points to itself times this
o_hop      equ    2967                       ; between the two cells of a comparison
o_refactor equ    5254                       ; takes the place of the factor in the second pass
o_stride   equ    5                          ; between bombs
o_rounds   equ    25
o_behind   equ    92                         ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Self-checking silk
; Keeps starting and writing copies, and wipes the cells just past each. It goes round again
; only if its source pointer is back on the empty cell below, so a damaged copy dies.
s_body     spl    s_step, <s_check
           mov.i  >s_check, }s_body
           mov.i  s_bomb, }s_row
           mov.i  s_bomb+1, }s_body
s_check    jmz.f  s_body, s_processes/2
s_bomb     dat    <2*s_ring, <s_ring
           dat    0, 0
           dat    0, 0

; Table quickscan
; Compares up to 36 cells in its first 18 turns. The jump that leaves the scan
; picks an entry of a table, and one MUL turns that into the address to bomb.
o_scan     sne.i  o_aim+o_factor+6*o_gait, o_aim+o_factor+o_hop+6*o_gait
           seq.i  <o_index, o_aim+o_hop+6*o_gait
           jmp    o_decode
           sne.i  o_aim+o_factor+5*o_gait, o_aim+o_factor+o_hop+5*o_gait
           seq.i  <o_index-1, o_aim+o_hop+5*o_gait
           jmp    o_decode, {o_index
           sne.i  o_aim+o_factor+7*o_gait, o_aim+o_factor+o_hop+7*o_gait
           seq.i  <o_index+1, o_aim+o_hop+7*o_gait
           jmp    o_decode, }o_index
           sne.i  o_aim+o_factor+4*o_gait, o_aim+o_factor+o_hop+4*o_gait
           seq.i  <o_bomb, o_aim+o_hop+4*o_gait
           jmp    o_decode, {o_decode
           sne.i  o_aim+o_factor+8*o_gait, o_aim+o_factor+o_hop+8*o_gait
           seq.i  <o_index+2, o_aim+o_hop+8*o_gait
           jmp    o_decode, }o_decode
           sne.i  o_aim+o_factor+3*o_gait, o_aim+o_factor+o_hop+3*o_gait
           seq.i  <o_leave, o_aim+o_hop+3*o_gait
           djn.a  o_decode, {o_decode
           seq.i  o_aim+5*o_regait, o_aim+o_hop+5*o_regait
           jmp    o_redecode, {o_index
           seq.i  o_aim+7*o_regait, o_aim+o_hop+7*o_regait
           jmp    o_redecode, }o_index
           seq.i  o_aim+4*o_regait, o_aim+o_hop+4*o_regait
           jmp    o_redecode, {o_decode
           seq.i  o_aim+8*o_regait, o_aim+o_hop+8*o_regait
           jmp    o_redecode, }o_decode
           seq.i  o_aim+3*o_regait, o_aim+o_hop+3*o_regait
           djn.a  o_redecode, {o_decode
           sne.i  o_aim+6*o_regait, o_aim+o_hop+6*o_regait
           jmp    e_first                    ; nothing was seen
o_redecode mov.ab #o_refactor, o_aim
o_decode   mul.b  *o_index, o_aim
           jmn.f  o_attack, @o_aim           ; which of the two cells was it?
           add.ab #o_hop, o_aim
o_attack   mov.i  o_bomb, @o_aim
o_aim      mov.i  o_bomb, *o_factor          ; through the bomb just dropped
           add.ab #o_stride, o_aim
           djn.b  o_attack, #o_rounds
o_leave    jmp    e_first, 3*o_seed+1
o_bomb     dat    {-o_behind, 4*o_seed+1
           dat    -1, 5*o_seed+1
o_index    dat    0, 6*o_seed+1
           dat    1, 7*o_seed+1
           dat    0, 8*o_seed+1

           for    16
           dat    0, 0
           rof

; Looping silk
; A silk stage sends out a copy, whose body keeps copying itself and bombing.
p_head     spl    @0, }p_step1
           mov.i  }p_head, >p_head
p_body     spl    @0, }p_step2
           mov.i  }p_body, >p_body
           mov.i  p_bomb, >p_row
           mov.i  {p_body, {p_tail
p_tail     djn.f  p_step3, <p_trail
p_bomb     dat    <2*p_ring, <p_ring

           for    17
           dat    0, 0
           rof

; Two papers
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first    spl    1, {f_mark1
           spl    1, {f_mark2
           spl    1, {f_mark3
           mov.i  <e_toFirst, {e_toFirst
e_toFirst  spl    e_firstAway, p_head+e_count
           mov.i  <e_toSecond, {e_toSecond
e_toSecond jmp    e_secondAway, s_body+e_count

           end    o_scan
