;redcode-94nop
;name Bred paper 1
;author evolve
;strategy Booted paper (Silk)
;assert CORESIZE == 8000

; Booted paper
e_count equ    8
e_away1 equ    6318
e_away2 equ    2619

; Silk
p_step2 equ    1416
p_step3 equ    4460
p_step4 equ    2073
p_row1  equ    1123
p_trail equ    5816
p_reach equ    1

; Parallel processes
f_mark1 equ    7060
f_mark2 equ    1776
f_mark3 equ    2092

; Booted paper
; Parallel processes copy a paper to one or two far places, and start each copy.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first  spl    1, {f_mark1
         spl    1, {f_mark2
         spl    1, {f_mark3
         mov.i  <e_extra, {e_extra
e_extra  spl    e_away2, p_middle+e_count
         mov.i  <e_boot, {e_boot
e_boot   spl    e_away1, p_middle+e_count
; Silk
; Each silk stage starts a copy before it is written, and each copy lays rows of bombs.
p_middle spl    @0, <p_step2
         mov.i  }p_middle, >p_middle
p_last   spl    @0, >p_step3
         mov.i  }p_last, >p_last
         mov.i  p_bomb, }p_row1
         mov.i  {p_last, {p_tail
p_tail   djn.f  p_step4, <p_trail
p_bomb   dat    <p_reach, {2*p_reach

         end    e_first
