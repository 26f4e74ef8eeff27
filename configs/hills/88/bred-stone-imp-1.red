;redcode
;name Bred stone imp 1
;author evolve
;strategy Stone and imp spiral (Copying stone)
;assert CORESIZE == 8000

; Stone and imp spiral
e_ring      equ    2667                       ; the imp's step
e_stoneAway equ    7385
e_impAway   equ    2408

; Copying stone
s_step1  equ    1637
s_step2  equ    -2357
s_first1 equ    512
s_first2 equ    7864
s_mark   equ    5986
s_trail  equ    5928

; Parallel processes
f_mark equ    437

; Stone and imp spiral
; Copies a stone away, and launches a spiral of imps from parallel processes, each of
; which jumps one imp step further than the one before.
e_first   mov    s_first+1-1, e_first+e_stoneAway+1-1
          mov    s_first+2-1, e_first+e_stoneAway+2-1
          mov    s_first+3-1, e_first+e_stoneAway+3-1
          mov    s_first+4-1, e_first+e_stoneAway+4-1
          mov    s_first+5-1, e_first+e_stoneAway+5-1
          spl    e_first+e_stoneAway
          spl    e_first+e_stoneAway
          mov    e_imp, e_first+e_impAway
; Parallel processes
; Makes processes that run each line together.
          spl    1, <f_mark
          spl    1, <2*f_mark
          spl    1, <3*f_mark
          spl    1, <4*f_mark
          spl    2
e_launch  jmp    @0, e_first+e_impAway
          add    #e_ring, e_launch
          dat    #0, #0
e_imp     mov    0, e_ring

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own. If the loop
; is broken, its strides clear the core.
s_first   spl    0, <-s_mark
s_throw   mov    <s_first1, s_first2
          add    s_strides, s_throw
          djn    s_throw, <s_trail
s_strides mov    s_step1, <s_step2

          end    e_first
