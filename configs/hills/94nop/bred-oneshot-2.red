;redcode-94nop
;name Bred oneshot 2
;author evolve
;strategy Table quickscan, then Booted scanner (Oneshot)
;assert CORESIZE == 8000

; Booted scanner
e_back  equ    371
e_begin equ    (e_back+MAXLENGTH+20)

; Oneshot
s_hop   equ    9                          ; between the two cells of a comparison
s_way   equ    1                          ; the direction of the scan
s_pace  equ    20
s_shift equ    -20
s_first equ    (s_way*e_begin+s_shift)
s_trail equ    104

; Stunning clear
c_trail1 equ    198
c_trail2 equ    2625
c_skip1  equ    3                          ; a bomb that lands on the pointer sends it this far past the code
c_skip2  equ    5

; Table quickscan
o_seed     equ    4171                       ; entry k of the table is k*seed+1
o_factor   equ    5732                       ; so that entry k, less one, points to itself times this
o_hop      equ    7833                       ; between the two cells of a comparison
o_refactor equ    4230                       ; takes the place of the factor in the second pass
o_stride   equ    7                          ; between bombs
o_rounds   equ    20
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

           for    20
           dat    0, 0
           rof

; Booted scanner
; Copies a scanner to behind this code, which stays as a decoy. The scan begins beyond it.
e_first    mov.i  <e_boot, {e_boot
           for    8
           mov.i  <e_boot, {e_boot
           rof
           jmp    e_boot-e_back+s_go-s_go
e_boot     dat    9-e_back, s_go+9

           for    18
           dat    0, 0
           rof

; Oneshot
; Compares pairs of cells until it sees something, and then clears the core from there.
s_go
s_scan     add.f  s_stride, s_gate
s_gate     sne.i  s_first+s_hop, s_first
           djn.b  s_scan, <-s_trail
s_stride   spl    #s_pace, {s_pace
; Stunning clear
; Wipes the core with SPLs. When the trail of its DJN comes round and
; decrements the DJN itself, the pointer there moves on to a DAT.
c_wipe     mov.i  @c_loop, >s_gate
           mov.i  @c_loop, >s_gate
c_loop     djn.f  c_wipe, {c_stun
           dat    #-c_trail2, c_stun-s_gate+c_skip2
c_stun     spl    #-c_trail1, c_stun-s_gate+c_skip1

           end    o_scan
