;redcode-tiny
;name Bred stone imp 1
;author evolve
;strategy Stone and imps (Double-bombing stone, Imp pump)
;assert CORESIZE == 800

; Stone and imps
e_count     equ    6
e_stoneAway equ    364
e_impsAway  equ    238

; Double-bombing stone
s_hop   equ    293
s_time  equ    121                        ; rounds until it would first hurt itself
s_trail equ    348

; Imp pump
i_ring  equ    267                        ; the imp's step
i_mark  equ    53                         ; the stride of the trail
i_trail equ    462
i_label equ    233

; Parallel processes
f_mark1 equ    399
f_mark2 equ    132
f_mark3 equ    289

; Stone and imps
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first   spl    2, {f_mark1
          spl    1, {f_mark2
          spl    1, {f_mark3
          mov.i  <e_toStone, {e_toStone
          mov.i  <e_toImps, {e_toImps
e_toStone spl    e_stoneAway, s_first+e_count
e_toImps  jmp    e_impsAway, i_pump+e_count

; Double-bombing stone
; Throws a bomb, and a second through the first. Its last bomb lands on its
; own ADD, and then moves the pointer one cell at a time: the stone becomes a clear.
s_first   spl    #0, 0
s_loop    mov.i  s_bomb, @s_aim
s_move    add.ab #2*s_hop, s_aim
s_aim     mov.i  s_bomb, }s_move-(2*s_hop*s_time)%CORESIZE
          djn.f  s_loop, <s_trail
s_bomb    dat    s_hop, >1

          dat    0, 0

; Imp pump
; Sends each new process one imp step further, which keeps an imp spiral growing.
i_pump    spl    #i_ring, <i_mark
          add.f  i_pump, i_launch
i_launch  djn.f  i_imp-e_count*i_ring, {i_trail
          dat    0, 0
i_imp     mov.i  #i_label, i_ring

          end    e_first
