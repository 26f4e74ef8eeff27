;redcode-94nop
;name Bred paper stone 1
;author evolve
;strategy Paper and stone (Double silk (Payload of two MOVs), Dwarf)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    8
e_paperAway equ    3509
e_stoneAway equ    3380

; Double silk
p_step1 equ    4197
p_step2 equ    1597
p_step3 equ    2470
p_trail equ    7745

; Payload of two MOVs
a_from1 equ    4193
a_from2 equ    6354
a_to1   equ    0
a_to2   equ    4825

; Dwarf
s_step  equ    -3114
s_first equ    5485
s_trail equ    6470

; Parallel processes
f_mark1 equ    3570
f_mark2 equ    5166
f_mark3 equ    5541

; Paper and stone
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first   spl    1, {f_mark1
          spl    1, {f_mark2
          spl    1, {f_mark3
          mov.i  <e_toStone, {e_toStone
          mov.i  <e_toPaper, {e_toPaper
e_toStone spl    e_stoneAway, s_first_+e_count
          spl    *e_toStone
          spl    *e_toStone
e_toPaper jmp    e_paperAway, p_head+e_count

          for    78
          dat    0, 0
          rof

; Double silk
; Two silk stages start each copy before it is written. A last stage copies backwards.
p_head    spl    @0, }p_step1
          mov.i  }p_head, >p_head
p_middle  spl    @0, <p_step2
          mov.i  }p_middle, >p_middle
; Payload of two MOVs
; Two MOVs with any modes, which write through a near or a far pointer.
          mov.i  >a_from1, {a_to1
          mov.i  >a_from2, >a_to2
          mov.i  {p_middle, {p_tail
p_tail    djn.f  p_step3, {p_trail

; Dwarf
; A SPL feeds a loop that throws a bomb at a fixed stride, while its DJN lays a trail.
s_first_  spl    #0, 0
s_throw   mov.i  s_bomb, s_first
          add.ab #s_step, s_throw
          djn.f  s_throw, {s_trail
s_bomb    dat    >1, {1

          end    e_first
