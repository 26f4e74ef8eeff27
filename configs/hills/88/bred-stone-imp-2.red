;redcode
;name Bred stone imp 2
;author evolve
;strategy Quickscan, then Stone and imp spiral (Copying stone)
;assert CORESIZE == 8000

; Stone and imp spiral
e_ring      equ    2667                       ; the imp's step
e_stoneAway equ    1550
e_impAway   equ    303

; Copying stone
s_step1  equ    -3596
s_step2  equ    2852
s_first1 equ    6536
s_first2 equ    3262
s_mark   equ    6627
s_trail  equ    7290

; Parallel processes
f_mark equ    1759

; Quickscan
o_groups equ    2
o_gap    equ    901
o_hop    equ    (o_gap/2)
o_stride equ    9                          ; between bombs
o_rounds equ    9
o_behind equ    100                        ; where the second row of bombs begins

; Stone and imp spiral
; Copies a stone away, and launches a spiral of imps from parallel processes, each of
; which jumps one imp step further than the one before.
e_first   mov    s_first+1-1, e_first+e_stoneAway+1-1
          mov    s_first+2-1, e_first+e_stoneAway+2-1
          mov    s_first+3-1, e_first+e_stoneAway+3-1
          mov    s_first+4-1, e_first+e_stoneAway+4-1
          mov    s_first+5-1, e_first+e_stoneAway+5-1
          for    3
          spl    e_first+e_stoneAway
          rof
          mov    e_imp, e_first+e_impAway
; Parallel processes
; Makes processes that run each line together.
          spl    1, <f_mark
          spl    1, <2*f_mark
          spl    1, <3*f_mark
          mov    -1, 0                      ; the first process makes this a SPL for the rest
          spl    2
e_launch  jmp    @0, e_first+e_impAway
          add    #e_ring, e_launch
          dat    #0, #0
e_imp     mov    0, e_ring

          for    40
          dat    #0, #0
          rof

; Quickscan
; Compares two cells a turn. A pair that differs leaves its address behind, to be bombed.
o_first   cmp    o_aim+MAXLENGTH+(1*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+1-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+1-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+1-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+2-o_groups)*o_gap, o_aim
          jmz    e_first, o_aim
o_found   cmp    @o_aim, o_first-MAXLENGTH  ; which of the two cells was it?
          jmp    o_attack
          add    #o_hop, o_aim
o_attack  mov    o_bomb, @o_aim
o_aim     mov    o_bomb, @0                 ; through the bomb just dropped
          add    #o_stride, o_aim
          djn    o_attack, #o_rounds
          jmp    e_first
o_bomb    dat    <1, #-o_behind

          for    14
          dat    #0, #0
          rof

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own.
s_first   spl    0, <-s_mark
s_throw   mov    <s_first1, s_first2
          add    s_strides, s_throw
          djn    s_throw, <s_trail
s_strides dat    <s_step1, <s_step2

          end    o_first
