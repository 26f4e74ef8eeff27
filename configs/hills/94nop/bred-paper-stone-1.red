;redcode-94nop
;name Bred paper stone 1
;author evolve
;strategy Paper and stone (Returning silk, Double-bombing stone)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    6
e_paperAway equ    4240
e_stoneAway equ    7371

; Returning silk
p_step2 equ    2538
p_row2  equ    7745
p_ring  equ    2667                       ; the step of a three-point imp

; Double-bombing stone
s_hop   equ    -3011
s_time  equ    1045                       ; rounds until it would first hurt itself
s_trail equ    5888

; Parallel processes
f_mark1 equ    2359
f_mark2 equ    5074
f_mark3 equ    6953

; Returning silk
; A silk stage sends out a copy. Then a loop copies itself and lays two rows of
; bombs, again and again, winding its source pointer back each time.
p_body    spl    p_step2
          mov.i  >p_body, }p_body
          mov.i  p_bomb, }p_body
          mov.i  p_bomb, >p_row2
          jmp    p_body, <p_body
p_bomb    dat    <p_ring, <2*p_ring

; Double-bombing stone
; Throws a bomb, and a second through the first. Its last bomb lands on its
; own ADD, and then moves the pointer one cell at a time: the stone becomes a clear.
s_first   spl    #0, 0
s_loop    mov.i  s_bomb, @s_aim
s_move    add.ab #2*s_hop, s_aim
s_aim     mov.i  s_bomb, }s_move-(2*s_hop*s_time)%CORESIZE
          djn.f  s_loop, <s_trail
s_bomb    dat    s_hop, >1

          for    79
          dat    0, 0
          rof

; Paper and stone
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first   spl    2, {f_mark1
          spl    1, {f_mark2
          spl    1, {f_mark3
          mov.i  <e_toStone, {e_toStone
          mov.i  <e_toPaper, {e_toPaper
e_toStone spl    e_stoneAway, s_first+e_count
          spl    *e_toStone
          spl    *e_toStone
e_toPaper jmp    e_paperAway, p_body+e_count

          end    e_first
