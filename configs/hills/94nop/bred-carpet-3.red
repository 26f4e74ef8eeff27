;redcode-94nop
;name Bred carpet 3
;author evolve
;strategy Table quickscan, then Scanner in place (Carpet scanner (Stunning clear))
;assert CORESIZE == 8000

; Carpet scanner
s_hop     equ    5                          ; between the two cells of a comparison
s_step    equ    -2081
s_lead    equ    8                          ; how far above the higher cell the carpet begins
s_rounds  equ    6
s_carpets equ    178
s_trail   equ    333

; Stunning clear
c_trail1 equ    1648
c_trail2 equ    143
c_skip1  equ    2                          ; a bomb that lands on the pointer sends it this far past the code
c_skip2  equ    2

; Table quickscan
o_seed     equ    7177                       ; entry k of the table is k*seed+1
o_factor   equ    5114                       ; so that entry k, less one, points to itself times this
o_hop      equ    6057                       ; between the two cells of a comparison
o_refactor equ    5715                       ; takes the place of the factor in the second pass
o_stride   equ    8                          ; between bombs
o_rounds   equ    18
o_behind   equ    89                         ; where the second row of bombs begins
o_gait     equ    (o_seed+1)
o_regait   equ    ((o_refactor*o_seed)%CORESIZE)

; Scanner in place
; Carpet scanner
; Looks at four cells in five turns, and lays a carpet of SPLs on what it sees.
; After a set number of carpets it clears the core.
s_gate     dat    0, 0
s_scan     add.f  s_stride, s_look
s_look     sne.i  s_step-s_hop, s_step
           add.f  s_stride, s_look
           sne.i  *s_look, @s_look
           djn.f  s_scan, <s_gate-s_trail
           mov.b  s_look, s_gate
           add.ab #s_lead, s_gate
           slt.ab #21+2*s_rounds, s_gate
           jmp    s_scan                     ; it saw itself
           mov.ab #s_rounds, s_again
s_lay      mov.i  s_stride, <s_gate
           mov.i  s_stride, <s_gate
s_again    djn.b  s_lay, #0
           djn.b  s_scan, #s_carpets
s_stride   spl    #s_step, s_step
; Stunning clear
; Wipes the core with SPLs. When the trail of its DJN comes round and
; decrements the DJN itself, the pointer there moves on to a DAT.
c_wipe     mov.i  @c_loop, >s_gate
           mov.i  @c_loop, >s_gate
c_loop     djn.b  c_wipe, {c_stun
           dat    -c_trail2, {c_stun-s_gate+c_skip2
c_stun     spl    #-c_trail1, c_stun-s_gate+c_skip1

           for    5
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
