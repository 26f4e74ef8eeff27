;redcode-94nop
;name Bred carpet 1
;author evolve
;strategy Scanner in place (Carpet scanner (Stunning clear))
;assert CORESIZE == 8000

; Carpet scanner
s_hop     equ    10                         ; between the two cells of a comparison
s_step    equ    3585
s_lead    equ    5                          ; how far above the higher cell the carpet begins
s_rounds  equ    9
s_carpets equ    180
s_trail   equ    433

; Stunning clear
c_trail1 equ    460
c_trail2 equ    2692
c_skip1  equ    3                          ; a bomb that lands on the pointer sends it this far past the code
c_skip2  equ    5

; Scanner in place
; Carpet scanner
; Looks at four cells in five turns, and lays a carpet of SPLs on what it sees.
; After a set number of carpets it clears the core.
s_gate   dat    0, 0
s_scan   add.f  s_stride, s_look
s_look   sne.i  s_step-s_hop, s_step
         add.f  s_stride, s_look
         sne.i  *s_look, @s_look
         djn.f  s_scan, <s_gate-s_trail
         mov.b  s_look, s_gate
         add.ab #s_lead, s_gate
         slt.ab #22+2*s_rounds, s_gate
         jmp    s_scan                     ; it saw itself
         mov.ab #s_rounds, s_again
s_lay    mov.i  s_stride, <s_gate
         mov.i  s_stride, <s_gate
s_again  djn.b  s_lay, #0
         djn.b  s_scan, #s_carpets
s_stride spl    #s_step, s_step
; Stunning clear
; Wipes the core with SPLs. When the trail of its DJN comes round and
; decrements the DJN itself, the pointer there moves on to a DAT.
c_wipe   mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
         mov.i  @c_loop, >s_gate
c_loop   djn.b  c_wipe, {c_stun
         dat    <-c_trail2, {c_stun-s_gate+c_skip2
c_stun   spl    #-c_trail1, <c_stun-s_gate+c_skip1

         end    s_look
