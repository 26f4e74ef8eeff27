;redcode-94nop
;name Bred stone imp 1
;author evolve
;strategy Stone and imp spiral (Copying stone)
;assert CORESIZE == 8000

; Stone and imp spiral
e_ring      equ    2667                       ; the imp's step
e_stoneAway equ    7580
e_impAway   equ    3296
e_label     equ    467

; Copying stone
s_step1 equ    -3302
s_step2 equ    -3386
s_trail equ    6163

; Parallel processes
f_mark1 equ    3085
f_mark2 equ    4462

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own.
s_strides spl    #s_step1, <s_step2
s_throw   mov.i  <s_step1, s_step2
          add.f  s_strides, s_throw
          djn.f  s_throw, <s_trail

          for    61
          dat    0, 0
          rof

; Stone and imp spiral
; Copies a stone away, and launches a spiral of imps from parallel processes, each of
; which jumps one imp step further than the one before.
e_first   mov.i  s_strides+1-1, e_first+e_stoneAway+1-1
          mov.i  s_strides+2-1, e_first+e_stoneAway+2-1
          mov.i  s_strides+3-1, e_first+e_stoneAway+3-1
          mov.i  s_strides+4-1, e_first+e_stoneAway+4-1
          for    4
          spl    e_first+e_stoneAway
          rof
          mov.i  e_imp, e_first+e_impAway
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
          spl    1, {f_mark1
          spl    1, {f_mark2
          mov.i  -1, #0                     ; the first process makes this a SPL for the rest
          spl    2
e_launch  jmp    e_first+e_impAway
          add.a  #e_ring, e_launch
          dat    0, 0
e_imp     mov.i  #e_label, e_ring

          end    e_first
