;redcode-tiny
;name Bred oneshot 3
;author evolve
;strategy Opening MOVs, then Scanner in place (Oneshot with a gate)
;assert CORESIZE == 800

; Scanner in place
e_begin equ    65                         ; how far ahead the scan begins

; Oneshot with a gate
s_hop   equ    12                         ; between the two cells of a comparison
s_step  equ    28
s_trail equ    41

; Stunning clear
c_trail1 equ    245
c_trail2 equ    239
c_skip1  equ    1                          ; a bomb that lands on the pointer sends it this far past the code
c_skip2  equ    1

; MOV
m_from equ    128
m_to   equ    750

; MOV
m2_from equ    392
m2_to   equ    567

; MOV
m3_from equ    93
m3_to   equ    76

; Opening MOVs
; A few lines that run once, and strike before the enemy has moved or multiplied.
; MOV
o_first  mov.i  {m_from, m_to
; MOV
         mov.i  {m2_from, {m2_to
; MOV
         mov.i  >m3_from, {m3_to
         jmp    s_look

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
         djn.b  s_scan, <s_gate-s_trail
s_stride spl    #s_step, {s_step
; Stunning clear
; Wipes the core with SPLs. When the trail of its DJN comes round and
; decrements the DJN itself, the pointer there moves on to a DAT.
c_wipe   mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
c_loop   djn.f  c_wipe, {c_stun
         dat    -c_trail2, }c_stun-s_gate+c_skip2
c_stun   spl    #-c_trail1, {c_stun-s_gate+c_skip1

         end    o_first
