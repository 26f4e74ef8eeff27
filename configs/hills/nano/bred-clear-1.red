;redcode-nano
;name Bred clear 1
;author evolve
;strategy SPL-fed clear
;assert CORESIZE == 80

; SPL-fed clear
e_row    equ    -12
e_shared equ    51                         ; a far cell that any line may use as its pointer
e_back   equ    2
e_trail  equ    51

; MOV
m_from equ    -3

; MOV
m2_from equ    12

; MOV
m3_from equ    41
m3_to   equ    38

; SPL-fed clear
; A SPL feeds one to three MOVs, and a jump that goes back to any of them.
e_feed spl    #e_row, >e_feed+e_shared
; MOV
       mov.i  {e_feed+m_from, {e_feed
; MOV
       mov.i  }e_feed+m2_from, {e_feed
; MOV
       mov.i  *e_feed+m3_from, {e_feed+m3_to
       djn.f  -e_back, >e_feed+e_trail

       end    e_feed
