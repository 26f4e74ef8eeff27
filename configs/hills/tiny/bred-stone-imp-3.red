;redcode-tiny
;name Bred stone imp 3
;author evolve
;strategy Stone and imps (Copying stone, Imp pump)
;assert CORESIZE == 800

; Stone and imps
e_count     equ    5
e_stoneAway equ    256
e_impsAway  equ    655

; Copying stone
s_step1 equ    124
s_step2 equ    -172
s_trail equ    704

; Imp pump
i_ring  equ    267                        ; the imp's step
i_mark  equ    193                        ; the stride of the trail
i_trail equ    200
i_label equ    481

; Parallel processes
f_mark1 equ    407
f_mark2 equ    715

; Stone and imps
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first   spl    2, {f_mark1
          spl    1, {f_mark2
          mov.i  -1, #0                     ; the first process makes this a SPL for the rest
          mov.i  <e_toStone, {e_toStone
          mov.i  <e_toImps, {e_toImps
e_toStone spl    e_stoneAway, s_strides+e_count
e_toImps  jmp    e_impsAway, i_pump+e_count

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own.
s_strides spl    #s_step1, <s_step2
s_throw   mov.i  >s_step1, s_step2
          add.f  s_strides, s_throw
          djn.f  s_throw, <s_trail

          for    4
          dat    0, 0
          rof

; Imp pump
; Sends each new process one imp step further, which keeps an imp spiral growing.
i_pump    spl    #i_ring, <i_mark
          add.f  i_pump, i_launch
i_launch  djn.f  i_imp-e_count*i_ring, {i_trail
          dat    0, 0
i_imp     mov.i  #i_label, i_ring

          end    e_first
