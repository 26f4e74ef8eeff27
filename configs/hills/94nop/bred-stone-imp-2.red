;redcode-94nop
;name Bred stone imp 2
;author evolve
;strategy Table quickscan, then Stone and imp spiral (Dwarf)
;assert CORESIZE == 8000

; Stone and imp spiral
e_ring      equ    2667                       ; the imp's step
e_stoneAway equ    4399
e_impAway   equ    474
e_label     equ    3597

; Dwarf
s_step  equ    1274
s_first equ    1984
s_trail equ    3818

; Parallel processes
f_mark1 equ    3304
f_mark2 equ    4398
f_mark3 equ    1320

; Table quickscan
o_seed     equ    6357                       ; entry k of the table is k*seed+1
o_factor   equ    2494                       ; so that entry k, less one, points to itself times this
o_hop      equ    2962                       ; between the two cells of a comparison
o_refactor equ    6835                       ; takes the place of the factor in the second pass
o_stride   equ    5                          ; between bombs
o_rounds   equ    18
o_behind   equ    85                         ; where the second row of bombs begins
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

           for    8
           dat    0, 0
           rof

; Stone and imp spiral
; Copies a stone away, and launches a spiral of imps from parallel processes, each of
; which jumps one imp step further than the one before.
e_first    mov.i  s_first_+1-1, e_first+e_stoneAway+1-1
           mov.i  s_first_+2-1, e_first+e_stoneAway+2-1
           mov.i  s_first_+3-1, e_first+e_stoneAway+3-1
           mov.i  s_first_+4-1, e_first+e_stoneAway+4-1
           mov.i  s_first_+5-1, e_first+e_stoneAway+5-1
           spl    e_first+e_stoneAway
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

           for    30
           dat    0, 0
           rof

; Dwarf
; A SPL feeds a loop that throws a bomb at a fixed stride, while its DJN lays a trail.
s_first_   spl    #0, 0
s_throw    mov.i  s_bomb, }s_first
           add.ab #s_step, s_throw
           djn.f  s_throw, <s_trail
s_bomb     dat    }1, >1

           end    o_scan
