;redcode-94nop
;name Bred paper imp 3
;author evolve
;strategy Table quickscan, then Booted paper (Imp-launching silk)
;assert CORESIZE == 8000

; Booted paper
e_count equ    8
e_away1 equ    7380

; Imp-launching silk
p_step  equ    6661
p_ring  equ    1143                       ; the imp's step
p_mark  equ    2811                       ; the stride of the trail
p_trail equ    3679
p_label equ    2727

; Parallel processes
f_mark1 equ    2285
f_mark2 equ    2945
f_mark3 equ    1777

; Table quickscan
o_seed     equ    5951                       ; entry k of the table is k*seed+1
o_factor   equ    7552                       ; so that entry k, less one, points to itself times this
o_hop      equ    4000                       ; between the two cells of a comparison
o_refactor equ    3866                       ; takes the place of the factor in the second pass
o_stride   equ    5                          ; between bombs
o_rounds   equ    29
o_behind   equ    96                         ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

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

           for    26
           dat    0, 0
           rof

; Booted paper
; Parallel processes copy a paper to one or two far places, and start each copy.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first    spl    1, {f_mark1
           spl    1, {f_mark2
           spl    1, {f_mark3
           mov.i  <e_boot, {e_boot
e_boot     spl    e_away1, p_head+e_count
; Imp-launching silk
; Each copy of a silk turns into a pump that feeds an imp spiral.
p_head     spl    @0, <p_step
           mov.i  }p_head, >p_head
p_pump     spl    #p_ring, <p_mark
           mov.i  p_bomb, @p_launch
           add.f  p_pump, p_launch
p_launch   djn.f  p_imp-e_count*p_ring, {p_trail
p_bomb     dat    <p_label, <1
p_imp      mov.i  #p_label, p_ring

           end    o_scan
