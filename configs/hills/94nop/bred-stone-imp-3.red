;redcode-94nop
;name Bred stone imp 3
;author evolve
;strategy Table quickscan, then Stone and imp spiral (Copying stone)
;assert CORESIZE == 8000

; Stone and imp spiral
e_ring      equ    2667                       ; the imp's step
e_stoneAway equ    4762
e_impAway   equ    1990
e_label     equ    4825

; Copying stone
s_step1 equ    -3395
s_step2 equ    1745
s_trail equ    7250

; Parallel processes
f_mark1 equ    411
f_mark2 equ    6894
f_mark3 equ    6280

; Table quickscan
o_seed     equ    2883                       ; entry k of the table is k*seed+1
o_factor   equ    5548                       ; so that entry k, less one, points to itself times this
o_hop      equ    1294                       ; between the two cells of a comparison
o_refactor equ    4808                       ; takes the place of the factor in the second pass
o_stride   equ    7                          ; between bombs
o_rounds   equ    14
o_behind   equ    84                         ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Stone and imp spiral
; Copies a stone away, and launches a spiral of imps from parallel processes, each of
; which jumps one imp step further than the one before.
e_first    mov.i  s_strides+1-1, e_first+e_stoneAway+1-1
           mov.i  s_strides+2-1, e_first+e_stoneAway+2-1
           mov.i  s_strides+3-1, e_first+e_stoneAway+3-1
           mov.i  s_strides+4-1, e_first+e_stoneAway+4-1
           for    4
           spl    e_first+e_stoneAway
           rof
           mov.i  e_imp, e_first+e_impAway
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
           spl    1, {f_mark1
           spl    1, {f_mark2
           spl    1, {f_mark3
           spl    2
e_launch   jmp    e_first+e_impAway
           add.a  #e_ring, e_launch
           dat    0, 0
e_imp      mov.i  #e_label, e_ring

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own.
s_strides  spl    #s_step1, <s_step2
s_throw    mov.i  {s_step1, s_step2
           add.f  s_strides, s_throw
           djn.f  s_throw, <s_trail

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
