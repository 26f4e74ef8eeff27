;redcode-94nop
;name Bred oneshot 1
;author evolve
;strategy Scanner in place (Oneshot)
;assert CORESIZE == 8000

; Scanner in place
e_begin equ    300                        ; how far ahead the scan begins

; Oneshot
s_hop   equ    5                          ; between the two cells of a comparison
s_way   equ    1                          ; the direction of the scan
s_pace  equ    13
s_shift equ    0
s_first equ    (s_way*e_begin+s_shift)
s_trail equ    71

; Stunning clear
c_trail1 equ    355
c_trail2 equ    3035
c_skip1  equ    5                          ; a bomb that lands on the pointer sends it this far past the code
c_skip2  equ    4

; Scanner in place
; Oneshot
; Compares pairs of cells until it sees something, and then clears the core from there.
s_scan   add.f  s_stride, s_gate
s_go
s_gate   sne.i  s_first+s_hop, >s_first
         djn.b  s_scan, {-s_trail
s_stride spl    #s_pace, }s_pace
; Stunning clear
; Wipes the core with SPLs. When the trail of its DJN comes round and
; decrements the DJN itself, the pointer there moves on to a DAT.
c_wipe   mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
c_loop   djn.f  c_wipe, {c_stun
         dat    }-c_trail2, }c_stun-s_gate+c_skip2
c_stun   spl    #-c_trail1, }c_stun-s_gate+c_skip1

         end    s_go
