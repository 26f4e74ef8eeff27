;redcode-tiny
;name Bred paper 1
;author evolve
;strategy Booted paper (Silk)
;assert CORESIZE == 800

; Booted paper
e_count equ    7
e_away1 equ    296

; Silk
p_step3 equ    112
p_step4 equ    592
p_row1  equ    27
p_row2  equ    504
p_trail equ    682
p_reach equ    1

; Parallel processes
f_mark1 equ    217
f_mark2 equ    444

; Booted paper
; Parallel processes copy a paper to one or two far places, and start each copy.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first spl    1, {f_mark1
        spl    1, {f_mark2
        mov.i  -1, #0                     ; the first process makes this a SPL for the rest
        mov.i  <e_boot, {e_boot
e_boot  spl    e_away1, p_last+e_count
; Silk
; Each silk stage starts a copy before it is written, and each copy lays rows of bombs.
p_last  spl    @0, <p_step3
        mov.i  }p_last, >p_last
        mov.i  p_bomb, {p_row1
        mov.i  p_bomb, {p_row2
        mov.i  {p_last, {p_tail
p_tail  djn.f  p_step4, {p_trail
p_bomb  dat    <p_reach, <2*p_reach

        end    e_first
