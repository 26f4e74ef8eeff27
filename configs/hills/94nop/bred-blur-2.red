;redcode-94nop
;name Bred blur 2
;author evolve
;strategy Decoy, then Booted scanner (Blur scanner)
;assert CORESIZE == 8000

; Booted scanner
e_back equ    810

; Blur scanner
s_step equ    2830
s_hop  equ    4                          ; between the two cells of a comparison
s_far  equ    6370                       ; where the first carpet begins
s_slip equ    2
s_time equ    759

; DAT clear
c_skip equ    8                          ; a bomb that lands on the pointer sends it this far past the code
c_ring equ    2667                       ; the step of a three-point imp

; Decoy
; Fills the spare lines with cells that all differ, for scanners to waste their time on.
o_first  jmp    e_first
         spl    #1, 1
         spl    #2, 2
         spl    #3, 3
         spl    #4, 4
         spl    #5, 5
         spl    #6, 6
         spl    #7, 7
         spl    #8, 8
         spl    #9, 9
         spl    #10, 10
         spl    #11, 11
         spl    #12, 12
         spl    #13, 13
         spl    #14, 14
         spl    #15, 15
         spl    #16, 16
         spl    #17, 17
         spl    #18, 18
         spl    #19, 19
         spl    #20, 20
         spl    #21, 21
         spl    #22, 22
         spl    #23, 23
         spl    #24, 24
         spl    #25, 25
         spl    #26, 26
         spl    #27, 27
         spl    #28, 28
         spl    #29, 29
         spl    #30, 30
         spl    #31, 31
         spl    #32, 32
         spl    #33, 33
         spl    #34, 34
         spl    #35, 35
         spl    #36, 36
         spl    #37, 37
         spl    #38, 38
         spl    #39, 39
         spl    #40, 40
         spl    #41, 41
         spl    #42, 42
         spl    #43, 43
         spl    #44, 44
         spl    #45, 45
         spl    #46, 46
         spl    #47, 47
         spl    #48, 48
         spl    #49, 49
         spl    #50, 50
         spl    #51, 51
         spl    #52, 52
         spl    #53, 53
         spl    #54, 54
         spl    #55, 55
         spl    #56, 56
         spl    #57, 57
         spl    #58, 58
         spl    #59, 59
         spl    #60, 60
         spl    #61, 61
         spl    #62, 62
         spl    #63, 63
         spl    #64, 64
         spl    #65, 65
         spl    #66, 66
         spl    #67, 67
         spl    #68, 68
         spl    #69, 69

         dat    0, 0
         dat    0, 0

; Booted scanner
; Copies a scanner to behind this code, which stays as a decoy. The scan begins beyond it.
e_first  mov.i  <e_boot, {e_boot
         for    10
         mov.i  <e_boot, {e_boot
         rof
         jmp    e_boot-e_back+s_lay-s_gate
e_boot   dat    11-e_back, s_gate+11

         for    4
         dat    0, 0
         rof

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
c_bomb   dat    <c_ring, c_bomb-s_gate+c_skip

         end    o_first
