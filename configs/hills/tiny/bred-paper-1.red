;redcode-tiny
;name Bred paper 1
;author evolve
;strategy Paper started twice (Returning silk)
;assert CORESIZE == 800

; Paper started twice
e_count equ    6
e_away  equ    407

; Returning silk
p_step2 equ    473
p_row1  equ    161
p_row2  equ    210
p_ring  equ    267                        ; the step of a three-point imp

; Parallel processes
f_mark1 equ    283
f_mark2 equ    664
f_mark3 equ    732

; Paper started twice
; Parallel processes start one copy far away, and then the original.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first spl    2, {f_mark1
        spl    1, {f_mark2
        spl    1, {f_mark3
        mov.i  <e_boot, {e_boot
e_boot  spl    e_away, p_body+e_count
; Returning silk
; A silk stage sends out a copy. Then a loop copies itself and lays two rows of
; bombs, again and again, winding its source pointer back each time.
p_body  spl    p_step2
        mov.i  >p_body, }p_body
        mov.i  p_bomb, }p_row1
        mov.i  p_bomb, >p_row2
        jmp    p_body, <p_body
p_bomb  dat    <p_ring, <2*p_ring

        end    e_first
