;redcode-94nop
;name Bred stone imp 1
;author evolve
;strategy Stone and imp spiral (Double-bombing stone)
;assert CORESIZE == 8000

; Stone and imp spiral
e_ring      equ    2667                       ; the imp's step
e_stoneAway equ    4945
e_impAway   equ    2582
e_label     equ    7823

; Double-bombing stone
s_hop   equ    1897
s_time  equ    883                        ; rounds until it would first hurt itself
s_trail equ    6514

; Parallel processes
f_mark1 equ    7505
f_mark2 equ    2443
f_mark3 equ    5698

; Double-bombing stone
; Throws a bomb, and a second through the first. Its last bomb lands on its
; own ADD, and then moves the pointer one cell at a time: the stone becomes a clear.
s_first  spl    #0, 0
s_loop   mov.i  s_bomb, @s_aim
s_move   add.ab #2*s_hop, s_aim
s_aim    mov.i  s_bomb, }s_move-(2*s_hop*s_time)%CORESIZE
         djn.f  s_loop, <s_trail
s_bomb   dat    s_hop, >1

         for    9
         dat    0, 0
         rof

; Stone and imp spiral
; Copies a stone away, and launches a spiral of imps from parallel processes, each of
; which jumps one imp step further than the one before.
e_first  mov.i  s_first+1-1, e_first+e_stoneAway+1-1
         mov.i  s_first+2-1, e_first+e_stoneAway+2-1
         mov.i  s_first+3-1, e_first+e_stoneAway+3-1
         mov.i  s_first+4-1, e_first+e_stoneAway+4-1
         mov.i  s_first+5-1, e_first+e_stoneAway+5-1
         mov.i  s_first+6-1, e_first+e_stoneAway+6-1
         for    3
         spl    e_first+e_stoneAway
         rof
         mov.i  e_imp, e_first+e_impAway
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
         spl    1, {f_mark1
         spl    1, {f_mark2
         spl    1, {f_mark3
         spl    2
e_launch jmp    e_first+e_impAway
         add.a  #e_ring, e_launch
         dat    0, 0
e_imp    mov.i  #e_label, e_ring

         end    e_first
