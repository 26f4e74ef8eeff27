;redcode
;name Bred stone imp 1
;author evolve
;strategy Stone and imp spiral (Copying stone)
;assert CORESIZE == 8000

; Stone and imp spiral
e_ring      equ    2667                       ; the imp's step
e_stoneAway equ    5290
e_impAway   equ    2309

; Copying stone
s_step1  equ    2888
s_step2  equ    -1048
s_first1 equ    5174
s_first2 equ    1516
s_mark   equ    5755
s_trail  equ    6565

; Parallel processes
f_mark equ    3766

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own.
s_first   spl    0, <-s_mark
s_throw   mov    <s_first1, s_first2
          add    s_strides, s_throw
          djn    s_throw, <s_trail
s_strides dat    <s_step1, <s_step2

          for    41
          dat    #0, #0
          rof

; Stone and imp spiral
; Copies a stone away, and launches a spiral of imps from parallel processes, each of
; which jumps one imp step further than the one before.
e_first   mov    s_first+1-1, e_first+e_stoneAway+1-1
          mov    s_first+2-1, e_first+e_stoneAway+2-1
          mov    s_first+3-1, e_first+e_stoneAway+3-1
          mov    s_first+4-1, e_first+e_stoneAway+4-1
          mov    s_first+5-1, e_first+e_stoneAway+5-1
          for    5
          spl    e_first+e_stoneAway
          rof
          mov    e_imp, e_first+e_impAway
; Parallel processes
; Makes processes that run each line together.
          spl    1, <f_mark
          mov    -1, 0
          spl    1, <3*f_mark
          mov    -1, 0                      ; the first process makes this a SPL for the rest
          spl    2
e_launch  jmp    @0, e_first+e_impAway
          add    #e_ring, e_launch
          dat    #0, #0
e_imp     mov    0, e_ring

          end    e_first
