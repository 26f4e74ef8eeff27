;redcode-94nop
;name Bred paper 3
;author evolve
;strategy Table quickscan, then Booted paper (Double silk (Anti-imp payload))
;assert CORESIZE == 8000

; Booted paper
e_count equ    8
e_away1 equ    4565
e_away2 equ    7432

; Double silk
p_step1 equ    486
p_step2 equ    4494
p_step3 equ    1926
p_trail equ    2904

; Anti-imp payload
a_label equ    2826
a_row1  equ    7428
a_row2  equ    1332

; Parallel processes
f_mark1 equ    1044
f_mark2 equ    3513
f_mark3 equ    4884

; Table quickscan
o_seed     equ    313                        ; entry k of the table is k*seed+1
o_factor   equ    2378                       ; so that entry k, less one, points to itself times this
o_hop      equ    5101                       ; between the two cells of a comparison
o_refactor equ    454                        ; takes the place of the factor in the second pass
o_stride   equ    8                          ; between bombs
o_rounds   equ    12
o_behind   equ    77                         ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Booted paper
; Parallel processes copy a paper to one or two far places, and start each copy.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first    spl    1, {f_mark1
           spl    1, {f_mark2
           spl    1, {f_mark3
           mov.i  <e_extra, {e_extra
e_extra    spl    e_away2, p_head+e_count
           mov.i  <e_boot, {e_boot
e_boot     spl    e_away1, p_head+e_count
; Double silk
; Two silk stages start each copy before it is written. A last stage copies backwards.
p_head     spl    @0, {p_step1
           mov.i  }p_head, >p_head
p_middle   spl    @0, }p_step2
           mov.i  }p_middle, >p_middle
; Anti-imp payload
; Lays a row of MOVs that pull imps apart, and copies each to a second row.
           mov.i  #a_label, {a_copy
a_copy     mov.i  a_row1, {a_row2
           mov.i  {p_middle, {p_tail
p_tail     djn.f  p_step3, <p_trail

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

           end    o_scan
