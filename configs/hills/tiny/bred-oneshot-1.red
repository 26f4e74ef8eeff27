;redcode-tiny
;name Bred oneshot 1
;author evolve
;strategy Scanner in place (Oneshot with a gate)
;assert CORESIZE == 800

; Scanner in place
e_begin equ    33                         ; how far ahead the scan begins

; Oneshot with a gate
s_hop   equ    11                         ; between the two cells of a comparison
s_step  equ    25
s_trail equ    60

; Stunning clear
c_trail1 equ    51
c_trail2 equ    379
c_skip1  equ    4                          ; a bomb that lands on the pointer sends it this far past the code
c_skip2  equ    4

; Scanner in place
; Oneshot with a gate
; Compares pairs of cells until it sees something, and then clears the core from there.
; The pointer lies apart from the code, where it also stops imps.
s_gate   dat    e_begin+s_hop, e_begin
         for    3
         dat    0, 0
         rof
s_scan   add.f  s_stride, s_gate
s_look   sne.i  *s_gate, @s_gate
         add.f  s_stride, s_gate
         sne.i  *s_gate, @s_gate
         djn.f  s_scan, <s_gate-s_trail
s_stride spl    #s_step, >s_step
; Stunning clear
; Wipes the core with SPLs. When the trail of its DJN comes round and
; decrements the DJN itself, the pointer there moves on to a DAT.
c_wipe   mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
c_loop   djn.f  c_wipe, {c_stun
         dat    -c_trail2, }c_stun-s_gate+c_skip2
c_stun   spl    #-c_trail1, c_stun-s_gate+c_skip1

         end    s_look
