;redcode
;name Bred paper 4
;author evolve
;strategy Quickscan, then Paper started twice (Checking paper)
;assert CORESIZE == 8000

; Paper started twice
e_count equ    10
e_away  equ    1355

; Checking paper
p_step equ    4335
p_row  equ    4609
p_ring equ    2667                       ; the step of a three-point imp

; Parallel processes
f_mark equ    3582

; Quickscan
o_groups equ    4
o_gap    equ    261
o_hop    equ    (o_gap/2)
o_stride equ    7                          ; between bombs
o_rounds equ    9
o_behind equ    61                         ; where the second row of bombs begins

; Paper started twice
; Parallel processes start one copy far away, and then the original.
; Parallel processes
; Makes processes that run each line together.
e_first   spl    1, <f_mark
          mov    -1, 0
          mov    -1, 0
          spl    1, <4*f_mark
          mov    <e_from, <e_boot
e_boot    spl    @0, e_away
e_from    jmp    p_head, p_head+e_count

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head    mov    #10, p_head
          mov    <p_head, <p_fork
p_fork    spl    @0, p_step
          mov    p_bomb, <p_fork
          mov    p_bomb, <1*p_row
          mov    p_bomb, <2*p_row
          mov    p_breaker, <p_fork
          jmz    p_head, p_head
p_bomb    dat    <p_ring, <2*p_ring
p_breaker mov    0, <1

          for    14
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
          cmp    o_aim+MAXLENGTH+(4*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+1-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(5*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(5*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(5*o_groups+1-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(6*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(6*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(6*o_groups+1-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(7*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(7*o_groups+1-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(7*o_groups+1-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(5*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(5*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(5*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(6*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(6*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(6*o_groups+2-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(7*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(7*o_groups+2-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(7*o_groups+2-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(5*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(5*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(5*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(6*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(6*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(6*o_groups+3-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(7*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(7*o_groups+3-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(7*o_groups+3-o_groups)*o_gap, o_aim
          jmn    o_found, o_aim
          cmp    o_aim+MAXLENGTH+(1*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(1*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(2*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(2*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(3*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(3*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(4*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(4*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(5*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(5*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(5*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(6*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(6*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(6*o_groups+4-o_groups)*o_gap, o_aim
          cmp    o_aim+MAXLENGTH+(7*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(7*o_groups+4-o_groups)*o_gap+o_hop
          mov    #MAXLENGTH+(7*o_groups+4-o_groups)*o_gap, o_aim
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

          end    o_first
