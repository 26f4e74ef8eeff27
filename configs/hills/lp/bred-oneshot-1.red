;redcode-lp
;name Bred oneshot 1
;author evolve
;strategy Booted scanner (Oneshot)
;assert CORESIZE == 8000

; Booted scanner
e_back  equ    534
e_begin equ    (e_back+MAXLENGTH+20)

; Oneshot
s_hop   equ    4                          ; between the two cells of a comparison
s_way   equ    1                          ; the direction of the scan
s_pace  equ    14
s_shift equ    0
s_first equ    (s_way*e_begin+s_shift)
s_trail equ    443

; Stunning clear
c_trail1 equ    1566
c_trail2 equ    615
c_skip1  equ    4                          ; a bomb that lands on the pointer sends it this far past the code
c_skip2  equ    3

; Oneshot
; Compares pairs of cells until it sees something, and then clears the core from there.
s_scan   add.f  s_stride, s_gate
s_go
s_gate   sne.i  s_first+s_hop, s_first
         djn.a  s_scan, <-s_trail
s_stride spl    #s_pace, }s_pace
; Stunning clear
; Wipes the core with SPLs. When the trail of its DJN comes round and
; decrements the DJN itself, the pointer there moves on to a DAT.
c_wipe   mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
c_loop   djn.f  c_wipe, {c_stun
         dat    <-c_trail2, <c_stun-s_gate+c_skip2
c_stun   spl    #-c_trail1, c_stun-s_gate+c_skip1

         for    21
         dat    0, 0
         rof

; Booted scanner
; Copies a scanner to behind this code, which stays as a decoy. The scan begins beyond it.
e_first  mov.i  <e_boot, {e_boot
         for    8
         mov.i  <e_boot, {e_boot
         rof
         jmp    e_boot-e_back+s_go-s_scan
e_boot   dat    9-e_back, s_scan+9

         end    e_first
