;redcode-tiny
;name Bred paper 3
;author evolve
;strategy Opening MOVs, then Paper in place (Silk)
;assert CORESIZE == 800

; Silk
p_step1 equ    698
p_step2 equ    252
p_step3 equ    412
p_row1  equ    211
p_reach equ    267

; Parallel processes
f_mark1 equ    287
f_mark2 equ    393
f_mark3 equ    109

; MOV
m_from equ    259
m_to   equ    633

; MOV
m2_from equ    645
m2_to   equ    760

; MOV
m3_from equ    467
m3_to   equ    774

; MOV
m4_from equ    268
m4_to   equ    64

; Opening MOVs
; A few lines that run once, and strike before the enemy has moved or multiplied.
; MOV
o_first  mov.i  {m_from, m_to
; MOV
         mov.i  >m2_from, m2_to
; MOV
         mov.i  {m3_from, >m3_to
; MOV
         mov.i  <m4_from, {m4_to

; Paper in place
; Parallel processes run straight into it.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
         spl    1, {f_mark1
         spl    1, {f_mark2
         spl    1, {f_mark3
; Silk
; Each silk stage starts a copy before it is written, and each copy lays rows of bombs.
p_outer  spl    @0, >p_step1
         mov.i  }p_outer, >p_outer
p_middle spl    @0, }p_step2
         mov.i  }p_middle, >p_middle
p_last   spl    @0, }p_step3
         mov.i  }p_last, >p_last
         mov.i  p_bomb, >p_row1
p_bomb   dat    <p_reach, >2*p_reach

         end    o_first
