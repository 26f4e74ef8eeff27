;redcode-tiny
;name Bred stone imp 2
;author evolve
;strategy Stone and imps (Dwarf, Imp pump)
;assert CORESIZE == 800

; Stone and imps
e_count     equ    5
e_stoneAway equ    450
e_impsAway  equ    363

; Dwarf
s_step  equ    -284
s_first equ    617
s_trail equ    229

; Imp pump
i_ring  equ    267                        ; the imp's step
i_mark  equ    264                        ; the stride of the trail
i_trail equ    614
i_label equ    443

; Parallel processes
f_mark1 equ    592
f_mark2 equ    584

; Imp pump
; Sends each new process one imp step further, which keeps an imp spiral growing.
i_pump    spl    #i_ring, <i_mark
          add.f  i_pump, i_launch
i_launch  djn.f  i_imp-e_count*i_ring, {i_trail
          dat    0, 0
i_imp     mov.i  #i_label, i_ring

; Dwarf
; A SPL feeds a loop that throws a bomb at a fixed stride, while its DJN lays a trail.
s_first_  spl    #0, 0
s_throw   mov.i  s_bomb, {s_first
          add.ab #s_step, s_throw
          djn.f  s_throw, <s_trail
s_bomb    dat    >1, {1

          for    3
          dat    0, 0
          rof

; Stone and imps
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first   spl    2, {f_mark1
          spl    1, {f_mark2
          mov.i  -1, #0                     ; the first process makes this a SPL for the rest
          mov.i  <e_toStone, {e_toStone
          mov.i  <e_toImps, {e_toImps
e_toStone spl    e_stoneAway, s_first_+e_count
e_toImps  jmp    e_impsAway, i_pump+e_count

          end    e_first
