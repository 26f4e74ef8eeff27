;redcode-94nop
;name Bred paper stone 3
;author evolve
;strategy Table quickscan, then Paper and stone (Self-checking silk, Double-bombing stone)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    8
e_paperAway equ    1884
e_stoneAway equ    2001

; Self-checking silk
p_step      equ    1951
p_row       equ    5108
p_ring      equ    2667                       ; the step of a three-point imp
p_kind      equ    3                          ; 1 wipes past the copy, 2 lays a far row, and 3 does both
p_processes equ    (6+p_kind/3*2)

; Double-bombing stone
s_hop   equ    1799
s_time  equ    900                        ; rounds until it would first hurt itself
s_trail equ    6150

; Parallel processes
f_mark1 equ    3451
f_mark2 equ    5621
f_mark3 equ    404

; Table quickscan
o_seed     equ    7613                       ; entry k of the table is k*seed+1
o_factor   equ    6678                       ; so that entry k, less one, points to itself times this
o_hop      equ    2196                       ; between the two cells of a comparison
o_refactor equ    1970                       ; takes the place of the factor in the second pass
o_stride   equ    7                          ; between bombs
o_rounds   equ    12
o_behind   equ    95                         ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Paper and stone
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first    spl    1, {f_mark1
           spl    1, {f_mark2
           spl    1, {f_mark3
           mov.i  <e_toStone, {e_toStone
           mov.i  <e_toPaper, {e_toPaper
e_toStone  spl    e_stoneAway, s_first+e_count
           spl    *e_toStone
e_toPaper  jmp    e_paperAway, p_body+e_count

           for    15
           dat    0, 0
           rof

; Self-checking silk
; Keeps starting and writing copies, and wipes the cells just past each. It goes round again
; only if its source pointer is back on the empty cell below, so a damaged copy dies.
p_body     spl    p_step, <p_check
           mov.i  >p_check, }p_body
           mov.i  p_bomb, >p_row
           mov.i  p_bomb+1, }p_body
p_check    jmz.f  p_body, p_processes/2
p_bomb     dat    <2*p_ring, <p_ring
           dat    0, 0
           dat    0, 0

           for    9
           dat    0, 0
           rof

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

           for    9
           dat    0, 0
           rof

; Double-bombing stone
; Throws a bomb, and a second through the first. Its last bomb lands on its
; own ADD, and then moves the pointer one cell at a time: the stone becomes a clear.
s_first    spl    #0, 0
s_loop     mov.i  s_bomb, @s_aim
s_move     add.ab #2*s_hop, s_aim
s_aim      mov.i  s_bomb, }s_move-(2*s_hop*s_time)%CORESIZE
           djn.f  s_loop, <s_trail
s_bomb     dat    s_hop, >1

           end    o_scan
