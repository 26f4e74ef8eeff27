;redcode-tiny
;name Bred paper clear 4
;author evolve
;strategy Quick bombing run, then Paper in place (Silk with a closing clear (Wiping payload))
;assert CORESIZE == 800

; Silk with a closing clear
p_step1 equ    511
p_step2 equ    770
p_trail equ    265
p_back  equ    1

; Wiping payload
a_row  equ    409
a_from equ    105
a_to   equ    499

; Parallel processes
f_mark1 equ    570
f_mark2 equ    129

; Quick bombing run
o_hit      equ    274                        ; the first cell overwritten
o_hitStep  equ    67
o_nick     equ    605                        ; the first cell decremented
o_nickStep equ    -258

; Quick bombing run
; Each line decrements one cell and overwrites another, before the enemy has moved far.
o_first  mov.i  {o_first+o_nick+1*o_nickStep, o_first+o_hit+1*o_hitStep
         mov.i  {o_first+o_nick+2*o_nickStep, o_first+o_hit+2*o_hitStep
         mov.i  {o_first+o_nick+3*o_nickStep, o_first+o_hit+3*o_hitStep
         mov.i  {o_first+o_nick+4*o_nickStep, o_first+o_hit+4*o_hitStep
         mov.i  {o_first+o_nick+5*o_nickStep, o_first+o_hit+5*o_hitStep
         mov.i  {o_first+o_nick+6*o_nickStep, o_first+o_hit+6*o_hitStep
         mov.i  {o_first+o_nick+7*o_nickStep, o_first+o_hit+7*o_hitStep

; Paper in place
; Parallel processes run straight into it.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
         spl    2, {f_mark1
         spl    1, {f_mark2
         mov.i  -1, #0                     ; the first process makes this a SPL for the rest
; Silk with a closing clear
; Two silk stages of five lines each. The second copies a loop that wipes the core.
p_head   spl    @0, >p_step1
         mov.i  }p_head, >p_head
p_middle spl    @0, >p_step2
         mov.i  }p_middle, >p_middle
; Wiping payload
; The first line wipes a row through its own pointer, and the second scatters.
         mov.i  >a_row, {0
         mov.i  <a_from, <a_to
         djn.f  -p_back, <p_trail

         end    o_first
