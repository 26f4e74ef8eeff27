;redcode-lp
;name Bred paper 2
;author evolve
;strategy Table quickscan, then Paper and its helpers (Looping paper, Looping paper)
;assert CORESIZE == 8000

; Paper and its helpers
e_helperGap equ    4139

; Looping paper
p_step  equ    875
p_shift equ    7016                       ; from one copy to the next
p_row   equ    1505
p_mark  equ    6313
p_label equ    4
p_lines equ    10

; Looping paper
h_step  equ    4341
h_shift equ    4379                       ; from one copy to the next
h_row   equ    4506
h_mark  equ    2265
h_label equ    1
h_lines equ    9

; Table quickscan
o_seed     equ    6219                       ; entry k of the table is k*seed+1
o_factor   equ    1380                       ; so that entry k, less one, points to itself times this
o_hop      equ    1573                       ; between the two cells of a comparison
o_refactor equ    1857                       ; takes the place of the factor in the second pass
o_stride   equ    6                          ; between bombs
o_rounds   equ    32
o_behind   equ    150                        ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Paper and its helpers
; With so few processes, each piece runs on one. Each is copied away and started in turn.
e_first    mov.i  h_head+1-1, e_first+1*e_helperGap+1-1
           mov.i  h_head+2-1, e_first+1*e_helperGap+2-1
           mov.i  h_head+3-1, e_first+1*e_helperGap+3-1
           mov.i  h_head+4-1, e_first+1*e_helperGap+4-1
           mov.i  h_head+5-1, e_first+1*e_helperGap+5-1
           mov.i  h_head+6-1, e_first+1*e_helperGap+6-1
           mov.i  h_head+7-1, e_first+1*e_helperGap+7-1
           mov.i  h_head+8-1, e_first+1*e_helperGap+8-1
           mov.i  h_head+9-1, e_first+1*e_helperGap+9-1
           spl    e_first+1*e_helperGap
           jmp    p_head

; Looping paper
; One process copies it line by line, and bombs as it goes. The process moves on to the
; copy, and leaves another behind if there is room for one.
p_head     mov.ab #p_lines, #0
           sub.ab #p_shift, p_tail
           mov.i  <p_head, <p_tail
           mov.i  <p_head, <p_tail
           mov.i  p_bomb, <1*p_row
           jmn.b  p_head+2, p_head
           spl    p_head, }p_mark
p_tail     jmz.b  @0, p_step                 ; only into a copy that is whole
p_bomb     dat    >p_label, }p_label

; Looping paper
; One process copies it line by line, and bombs as it goes. The process moves on to the
; copy, and leaves another behind if there is room for one.
h_head     mov.ab #h_lines, #0
           sub.ab #h_shift, h_tail
           mov.i  <h_head, <h_tail
           mov.i  h_bomb, >1*h_row
           mov.i  h_bomb, }2*h_row
           jmn.b  h_head+2, h_head
           spl    h_head, <h_mark
h_tail     jmz.b  @0, h_step                 ; only into a copy that is whole
h_bomb     dat    <h_label, >h_label

           for    131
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
