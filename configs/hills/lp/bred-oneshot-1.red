;redcode-lp
;name Bred oneshot 1
;author evolve
;strategy Booted scanner (Oneshot)
;assert CORESIZE == 8000

; Booted scanner
e_back  equ    1703
e_begin equ    (e_back+MAXLENGTH+20)

; Oneshot
s_hop   equ    8                          ; between the two cells of a comparison
s_step  equ    16
s_trail equ    363

; Stunning clear
c_trail1 equ    2394
c_trail2 equ    2506

; Booted scanner
; Copies a scanner to behind this code, which stays as a decoy. The scan begins beyond it.
e_first  mov.i  <e_boot, {e_boot
         for    9
         mov.i  <e_boot, {e_boot
         rof
         jmp    e_boot-e_back+s_gate-s_scan
e_boot   dat    10-e_back, s_scan+10

         for    57
         dat    0, 0
         rof

; Oneshot
; Compares pairs of cells until it sees something, and then clears the core from there.
s_scan   add.f  s_stride, s_gate
s_gate   sne.i  e_begin+s_hop, }e_begin
         djn.f  s_scan, <-s_trail
s_stride spl    #s_step, s_step
; Stunning clear
; Wipes the core with SPLs. When the trail of its DJN comes round and
; decrements the DJN itself, the pointer there moves on to a DAT.
c_wipe   mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
c_loop   djn.f  c_wipe, {c_stun
         dat    #-c_trail2, c_stun-s_gate+2
c_stun   spl    #-c_trail1, c_stun-s_gate+2

         end    e_first
