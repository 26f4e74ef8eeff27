;redcode-tiny
;name Bred paper 2
;author evolve
;strategy Opening MOVs, then Paper in place (Silk)
;assert CORESIZE == 800

; Silk
p_step2 equ    260
p_step3 equ    634
p_row1  equ    515
p_reach equ    267

; Parallel processes
f_mark1 equ    626
f_mark2 equ    715

; MOV
m_from equ    646
m_to   equ    254

; MOV
m2_from equ    594
m2_to   equ    204

; MOV
m3_from equ    245
m3_to   equ    175

; MOV
m4_from equ    711
m4_to   equ    257

; MOV
m5_from equ    138
m5_to   equ    38

; MOV
m6_from equ    103
m6_to   equ    442

; MOV
m7_from equ    639
m7_to   equ    25

; Opening MOVs
; A few lines that run once, and strike before the enemy has moved or multiplied.
; MOV
o_first  mov.i  {m_from, }m_to
; MOV
         mov.i  {m2_from, <m2_to
; MOV
         mov.i  >m3_from, }m3_to
; MOV
         mov.i  }m4_from, >m4_to
; MOV
         mov.i  {m5_from, }m5_to
; MOV
         mov.i  >m6_from, }m6_to
; MOV
         mov.i  {m7_from, m7_to

; Paper in place
; Parallel processes run straight into it.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
         spl    1, {f_mark1
         spl    1, {f_mark2
         mov.i  -1, #0                     ; the first process makes this a SPL for the rest
; Silk
; Each silk stage starts a copy before it is written, and each copy lays rows of bombs.
p_middle spl    @0, <p_step2
         mov.i  }p_middle, >p_middle
p_last   spl    @0, >p_step3
         mov.i  }p_last, >p_last
         mov.i  p_bomb, }p_row1
         jmp    p_last, {p_last            ; winds the source back
p_bomb   dat    <p_reach, }2*p_reach

         end    o_first
