;redcode-94nop
;name Bred paper stone 3
;author evolve
;strategy Table quickscan, then Paper and stone (Double silk (Payload of two MOVs), Double-bombing stone)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    8
e_paperAway equ    6367
e_stoneAway equ    465

; Double silk
p_step1 equ    7099
p_step2 equ    5827
p_step3 equ    2863
p_trail equ    6630

; Payload of two MOVs
a_from1 equ    769
a_from2 equ    3301
a_to1   equ    3393
a_to2   equ    6287

; Double-bombing stone
s_step  equ    -1805
s_hop   equ    3756
s_first equ    4242
s_trail equ    3514

; Parallel processes
f_mark1 equ    6877
f_mark2 equ    403
f_mark3 equ    2224

; Table quickscan
o_seed     equ    1247                       ; entry k of the table is k*seed+1
o_factor   equ    7584                       ; so that entry k, less one, points to itself times this
o_hop      equ    7467                       ; between the two cells of a comparison
o_refactor equ    7642                       ; takes the place of the factor in the second pass
o_stride   equ    6                          ; between bombs
o_rounds   equ    22
o_behind   equ    76                         ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Double-bombing stone
; Throws a bomb, and a second through the first, while its DJN lays a trail.
s_first_   spl    #0, 0
s_loop     add.ab #s_step, s_aim
           mov.i  s_bomb, @s_aim
s_aim      mov.i  s_bomb, *s_first
           djn.f  s_loop, <s_trail
s_bomb     dat    <s_hop, }1

           for    6
           dat    0, 0
           rof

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
e_toPaper  jmp    e_paperAway, p_head+e_count

           for    3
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

; Double silk
; Two silk stages start each copy before it is written. A last stage copies backwards.
p_head     spl    @0, >p_step1
           mov.i  }p_head, >p_head
p_middle   spl    @0, {p_step2
           mov.i  }p_middle, >p_middle
; Payload of two MOVs
; Two MOVs with any modes, which write through a near or a far pointer.
           mov.i  <a_from1, }a_to1
           mov.i  a_from2, <a_to2
           mov.i  {p_middle, {p_tail
p_tail     jmp.f  p_step3, <p_trail

           end    o_scan
