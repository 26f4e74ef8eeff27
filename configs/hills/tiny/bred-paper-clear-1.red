;redcode-tiny
;name Bred paper clear 1
;author evolve
;strategy Paper in place (Silk with a closing clear (Scattering payload))
;assert CORESIZE == 800

; Silk with a closing clear
p_step1 equ    461
p_step2 equ    408
p_trail equ    342
p_back  equ    1

; Scattering payload
a_from1 equ    774
a_to1   equ    472
a_from2 equ    590
a_to2   equ    745

; Parallel processes
f_mark1 equ    542
f_mark2 equ    396

; Paper in place
; Parallel processes run straight into it.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first  spl    2, {f_mark1
         spl    1, {f_mark2
         mov.i  -1, #0                     ; the first process makes this a SPL for the rest
; Silk with a closing clear
; Two silk stages of five lines each. The second copies a loop that wipes the core.
p_head   spl    @0, >p_step1
         mov.i  }p_head, >p_head
p_middle spl    @0, >p_step2
         mov.i  }p_middle, >p_middle
; Scattering payload
; Each line changes one far cell, and copies through another into the cells beside it.
         mov.i  <a_from1, {a_to1
         mov.i  }a_from2, {a_to2+1
         djn.f  -p_back, <p_trail

         end    e_first
