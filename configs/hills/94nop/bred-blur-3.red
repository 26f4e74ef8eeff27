;redcode-94nop
;name Bred blur 3
;author evolve
;strategy Booted scanner (Blur scanner)
;assert CORESIZE == 8000

; Booted scanner
e_back equ    777

; Blur scanner
s_step equ    -2456
s_hop  equ    9                          ; between the two cells of a comparison
s_far  equ    6762                       ; where the first carpet begins
s_slip equ    6
s_time equ    753

; DAT clear
c_skip equ    5                          ; a bomb that lands on the pointer sends it this far past the code
c_ring equ    2667                       ; the step of a three-point imp

; Booted scanner
; Copies a scanner to behind this code, which stays as a decoy. The scan begins beyond it.
e_first  mov.i  <e_boot, {e_boot
         for    10
         mov.i  <e_boot, {e_boot
         rof
         jmp    e_boot-e_back+s_lay-s_gate
e_boot   dat    11-e_back, s_gate+11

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
; DAT clear
; Wipes the core with DATs, through a pointer that stops imps.
c_wipe   mov.i  c_bomb, >s_gate
         djn.f  c_wipe, >s_gate
c_bomb   dat    }c_ring, c_bomb-s_gate+c_skip

         end    e_first
