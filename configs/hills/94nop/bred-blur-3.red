;redcode-94nop
;name Bred blur 3
;author evolve
;strategy Booted scanner (Blur scanner)
;assert CORESIZE == 8000

; Booted scanner
e_back equ    1872

; Blur scanner
s_step equ    -3526
s_hop  equ    4                          ; between the two cells of a comparison
s_far  equ    6734                       ; where the first carpet begins
s_slip equ    0
s_time equ    768

; Decrementing clear
c_ring equ    2667                       ; the step of a three-point imp

; Blur scanner
; Lays one more SPL in every round, and moves that carpet to whatever the scan sees. After a
; set time it clears the core. A carpet that reaches its own pointer is sent elsewhere.
s_gate   dat    0, s_far
         dat    0, 0
s_lay    mov.i  s_stride, >s_gate
         add.f  s_stride, s_look
s_look   seq.i  s_slip+s_hop, s_slip
         mov.b  s_look, s_gate
         djn.b  s_lay, #s_time
s_stride spl    #s_step, s_step
; Decrementing clear
; Wipes every other cell and decrements the rest, through a pointer that stops imps.
c_wipe   mov.i  c_bomb, >s_gate
         djn.f  c_wipe, >s_gate
c_bomb   dat    <c_ring, c_bomb-s_gate+2

         for    43
         dat    0, 0
         rof

; Booted scanner
; Copies a scanner to behind this code, which stays as a decoy. The scan begins beyond it.
e_first  mov.i  <e_boot, {e_boot
         for    10
         mov.i  <e_boot, {e_boot
         rof
         jmp    e_boot-e_back+s_lay-s_gate
e_boot   dat    11-e_back, s_gate+11

         end    e_first
