;redcode-lp
;name Bred paper stone 2
;author evolve
;strategy Table quickscan, then Paper and its helpers (Looping paper, Lone copying stone)
;assert CORESIZE == 8000

; Paper and its helpers
e_helperGap equ    2889
e_paperGap  equ    4889

; Looping paper
p_step  equ    4171
p_shift equ    4272                       ; from one copy to the next
p_row   equ    2345
p_mark  equ    3823
p_label equ    1
p_lines equ    9

; Lone copying stone
h_step1  equ    2845
h_step2  equ    -1755
h_first1 equ    4154
h_first2 equ    874
h_trail  equ    522

; Table quickscan
o_seed     equ    459                        ; entry k of the table is k*seed+1
o_factor   equ    3940                       ; so that entry k, less one, points to itself times this
o_hop      equ    621                        ; between the two cells of a comparison
o_refactor equ    6889                       ; takes the place of the factor in the second pass
o_stride   equ    7                          ; between bombs
o_rounds   equ    27
o_behind   equ    145                        ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Looping paper
; One process copies it line by line, and bombs as it goes. The process moves on to the
; copy, and leaves another behind if there is room for one.
p_head     mov.ab #p_lines, #0
           sub.ab #p_shift, p_tail
           mov.i  <p_head, <p_tail
           mov.i  p_bomb, <1*p_row
           mov.i  p_bomb, <2*p_row
           jmn.b  p_head+2, p_head
           spl    p_head, <p_mark
p_tail     jmz.b  @0, p_step                 ; only into a copy that is whole
p_bomb     dat    }p_label, <p_label

           for    52
           dat    0, 0
           rof

; Lone copying stone
; Changes one cell and overwrites another, each at a stride of its own.
h_throw    mov.i  {h_first1, h_first2
           add.f  h_strides, h_throw
           djn.f  h_throw, {-h_trail
h_strides  dat    h_step1, h_step2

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

           for    65
           dat    0, 0
           rof

; Paper and its helpers
; With so few processes, each piece runs on one. Each is copied away and started in turn.
e_first    mov.i  h_throw+1-1, e_first+1*e_helperGap+1-1
           mov.i  h_throw+2-1, e_first+1*e_helperGap+2-1
           mov.i  h_throw+3-1, e_first+1*e_helperGap+3-1
           mov.i  h_throw+4-1, e_first+1*e_helperGap+4-1
           spl    e_first+1*e_helperGap
           mov.i  p_head+1-1, e_first+1*e_paperGap+1-1
           mov.i  p_head+2-1, e_first+1*e_paperGap+2-1
           mov.i  p_head+3-1, e_first+1*e_paperGap+3-1
           mov.i  p_head+4-1, e_first+1*e_paperGap+4-1
           mov.i  p_head+5-1, e_first+1*e_paperGap+5-1
           mov.i  p_head+6-1, e_first+1*e_paperGap+6-1
           mov.i  p_head+7-1, e_first+1*e_paperGap+7-1
           mov.i  p_head+8-1, e_first+1*e_paperGap+8-1
           mov.i  p_head+9-1, e_first+1*e_paperGap+9-1
           spl    e_first+1*e_paperGap
           mov.i  p_head+1-1, e_first+2*e_paperGap+1-1
           mov.i  p_head+2-1, e_first+2*e_paperGap+2-1
           mov.i  p_head+3-1, e_first+2*e_paperGap+3-1
           mov.i  p_head+4-1, e_first+2*e_paperGap+4-1
           mov.i  p_head+5-1, e_first+2*e_paperGap+5-1
           mov.i  p_head+6-1, e_first+2*e_paperGap+6-1
           mov.i  p_head+7-1, e_first+2*e_paperGap+7-1
           mov.i  p_head+8-1, e_first+2*e_paperGap+8-1
           mov.i  p_head+9-1, e_first+2*e_paperGap+9-1
           spl    e_first+2*e_paperGap
           jmp    p_head

           end    o_scan
