;redcode-94nop
;name Bred oneshot 2
;author evolve
;strategy Table quickscan, then Scanner in place (Oneshot with a two-pass clear)
;assert CORESIZE == 8000

; Scanner in place
e_begin equ    260                        ; how far ahead the scan begins

; Oneshot with a two-pass clear
s_hop   equ    10                         ; between the two cells of a comparison
s_step  equ    20
s_marks equ    0
s_trail equ    153

; Table quickscan
o_seed     equ    3131                       ; entry k of the table is k*seed+1
o_factor   equ    6772                       ; so that entry k, less one, points to itself times this
o_hop      equ    5911                       ; between the two cells of a comparison
o_refactor equ    7798                       ; takes the place of the factor in the second pass
o_stride   equ    7                          ; between bombs
o_rounds   equ    19
o_behind   equ    75                         ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Scanner in place
; Oneshot with a two-pass clear
; Compares pairs of cells until it sees something, and wipes the core with SPLs from there.
; The DJN's trail is half as fast. When that comes round, it moves the source on to a DAT.
s_gate     dat    e_begin+s_hop, e_begin
           dat    0, 0
           dat    0, 0
s_kill     dat    1, s_last-s_gate+2
s_stun     spl    #s_step+s_marks, s_step
s_wipe     mov.i  *s_kill, >s_gate
           mov.i  *s_kill, >s_gate
s_last     djn.f  s_wipe, }s_stun
           for    4
           dat    0, 0
           rof
s_scan     add.f  s_stun, s_gate
s_look     sne.i  *s_gate, @s_gate
           djn.f  s_scan, <s_gate-s_trail
           jmp    s_stun, <s_gate

           for    13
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
           jmp    s_look                     ; nothing was seen
o_redecode mov.ab #o_refactor, o_aim
o_decode   mul.b  *o_index, o_aim
           jmn.f  o_attack, @o_aim           ; which of the two cells was it?
           add.ab #o_hop, o_aim
o_attack   mov.i  o_bomb, @o_aim
o_aim      mov.i  o_bomb, *o_factor          ; through the bomb just dropped
           add.ab #o_stride, o_aim
           djn.b  o_attack, #o_rounds
o_leave    jmp    s_look, 3*o_seed+1
o_bomb     dat    {-o_behind, 4*o_seed+1
           dat    -1, 5*o_seed+1
o_index    dat    0, 6*o_seed+1
           dat    1, 7*o_seed+1
           dat    0, 8*o_seed+1

           end    o_scan
