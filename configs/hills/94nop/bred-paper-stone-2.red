;redcode-94nop
;name Bred paper stone 2
;author evolve
;strategy Table quickscan, then Paper and stone (Silk, Dwarf)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    8
e_paperAway equ    7309
e_stoneAway equ    5080

; Silk
p_step2 equ    1352
p_step3 equ    1695
p_step4 equ    2699
p_row1  equ    515
p_trail equ    2434
p_reach equ    2667

; Dwarf
s_step  equ    -2108
s_first equ    240
s_trail equ    3937

; Parallel processes
f_mark1 equ    2147
f_mark2 equ    4420
f_mark3 equ    1388

; Table quickscan
o_seed     equ    7637                       ; entry k of the table is k*seed+1
o_factor   equ    574                        ; so that entry k, less one, points to itself times this
o_hop      equ    5493                       ; between the two cells of a comparison
o_refactor equ    2247                       ; takes the place of the factor in the second pass
o_stride   equ    6                          ; between bombs
o_rounds   equ    25
o_behind   equ    89                         ; where the second row of bombs begins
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
e_toStone  spl    e_stoneAway, s_first_+e_count
           spl    *e_toStone
e_toPaper  jmp    e_paperAway, p_middle+e_count

; Silk
; Each silk stage starts a copy before it is written, and each copy lays rows of bombs.
p_middle   spl    @0, {p_step2
           mov.i  }p_middle, >p_middle
p_last     spl    @0, <p_step3
           mov.i  }p_last, >p_last
           mov.i  p_bomb, >p_row1
           mov.i  {p_last, {p_tail
p_tail     jmp.f  p_step4, {p_trail
p_bomb     dat    {p_reach, >2*p_reach

; Dwarf
; A SPL feeds a loop that throws a bomb at a fixed stride, while its DJN lays a trail.
s_first_   spl    #0, 0
s_throw    mov.i  s_bomb, {s_first
           add.ab #s_step, s_throw
           djn.f  s_throw, {s_trail
s_bomb     dat    >1, }1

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

           end    o_scan
