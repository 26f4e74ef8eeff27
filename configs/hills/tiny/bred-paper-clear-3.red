;redcode-tiny
;name Bred paper clear 3
;author evolve
;strategy Quick bombing run, then Paper in place (Silk with a closing clear (Scattering payload))
;assert CORESIZE == 800

; Silk with a closing clear
p_step1 equ    188
p_step2 equ    60
p_trail equ    254
p_back  equ    1

; Scattering payload
a_from1 equ    277
a_to1   equ    712
a_from2 equ    432
a_to2   equ    443

; Parallel processes
f_mark1 equ    546
f_mark2 equ    227

; Quick bombing run
o_hit      equ    438                        ; the first cell overwritten
o_hitStep  equ    -280
o_nick     equ    572                        ; the first cell decremented
o_nickStep equ    -247

; Quick bombing run
; Each line decrements one cell and overwrites another, before the enemy has moved far.
o_first  mov.i  {o_first+o_nick+1*o_nickStep, o_first+o_hit+1*o_hitStep
         mov.i  {o_first+o_nick+2*o_nickStep, o_first+o_hit+2*o_hitStep
         mov.i  {o_first+o_nick+3*o_nickStep, o_first+o_hit+3*o_hitStep
         mov.i  {o_first+o_nick+4*o_nickStep, o_first+o_hit+4*o_hitStep
         mov.i  {o_first+o_nick+5*o_nickStep, o_first+o_hit+5*o_hitStep
         mov.i  {o_first+o_nick+6*o_nickStep, o_first+o_hit+6*o_hitStep
         mov.i  {o_first+o_nick+7*o_nickStep, o_first+o_hit+7*o_hitStep
         mov.i  {o_first+o_nick+8*o_nickStep, o_first+o_hit+8*o_hitStep
         mov.i  {o_first+o_nick+9*o_nickStep, o_first+o_hit+9*o_hitStep
         mov.i  {o_first+o_nick+10*o_nickStep, o_first+o_hit+10*o_hitStep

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
; Scattering payload
; Each line changes one far cell, and copies through another into the cells beside it.
         mov.i  >a_from1, {a_to1
         mov.i  }a_from2, {a_to2
         djn.f  -p_back, <p_trail

         end    o_first
