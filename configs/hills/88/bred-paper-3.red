;redcode
;name Bred paper 3
;author evolve
;strategy Quickscan, then Paper started twice (Checking paper)
;assert CORESIZE == 8000

; Paper started twice
e_count equ    8
e_away  equ    3876

; Checking paper
p_step equ    4834
p_ring equ    2667                       ; the step of a three-point imp

; Parallel processes
f_mark equ    3571

; Quickscan
o_groups equ    8
o_gap    equ    206
o_hop    equ    (o_gap/2)
o_stride equ    8                          ; between bombs
o_rounds equ    18
o_behind equ    69                         ; where the second row of bombs begins

; Quickscan
; Compares two cells a turn. A pair that differs leaves its address behind, to be bombed.
o_first   cmp    o_aim+MAXLENGTH+(1*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+1-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+1-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+1-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+1-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+2-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+3-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+4-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+5-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+5-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+5-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+5-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+5-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+5-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+5-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+5-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+6-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+6-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+6-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+6-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+6-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+6-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+6-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+6-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+7-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+7-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+7-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+7-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+7-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+7-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+7-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+7-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+7-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+7-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+7-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+7-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+8-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+8-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+8-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+8-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+8-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+8-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+8-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+8-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+8-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+8-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+8-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+8-o_groups)*o_gap, o_aim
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

; Paper started twice
; Parallel processes start one copy far away, and then the original.
; Parallel processes
; Makes processes that run each line together.
e_first   spl    1, <2*f_mark
          spl    1, <3*f_mark
          spl    1, <4*f_mark
          mov    <e_from, <e_boot
e_boot    spl    @0, e_away
e_from    jmp    p_head, p_head+e_count

          for    3
          dat    #0, #0
          rof

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head    mov    #8, p_head
          mov    <p_head, <p_fork
p_fork    spl    @0, p_step
          mov    p_bomb, <p_fork
          mov    p_breaker, <p_fork
          jmz    p_head, p_head
p_bomb    dat    <p_ring, <2*p_ring
p_breaker mov    0, <1

          end    o_first
