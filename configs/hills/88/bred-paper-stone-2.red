;redcode
;name Bred paper stone 2
;author evolve
;strategy Quickscan, then Paper and stone (Checking paper, Copying stone)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    7
e_paperAway equ    510
e_stoneAway equ    5382

; Checking paper
p_step equ    4764
p_ring equ    2667                       ; the step of a three-point imp

; Copying stone
s_step1  equ    1832
s_step2  equ    1736
s_first1 equ    1910
s_first2 equ    517
s_mark   equ    4788
s_trail  equ    4259

; Parallel processes
f_mark equ    4137

; Quickscan
o_groups equ    4
o_gap    equ    178
o_hop    equ    (o_gap/2)
o_stride equ    6                          ; between bombs
o_rounds equ    19
o_behind equ    33                         ; where the second row of bombs begins

; Paper and stone
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together.
e_first     spl    1, <2*f_mark
            spl    1, <3*f_mark
            mov    -1, 0                      ; the first process makes this a SPL for the rest
            mov    <e_fromStone, <e_toStone
            mov    <e_fromPaper, <e_toPaper
e_toStone   spl    @0, e_stoneAway
e_toPaper   jmp    @0, e_paperAway
e_fromStone dat    #0, #s_first+e_count
e_fromPaper dat    #0, #p_head+e_count

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head      mov    #7, p_head
            mov    <p_head, <p_fork
p_fork      spl    @0, p_step
            mov    p_bomb, <p_fork
            mov    p_bomb, <p_fork
            jmz    p_head, p_head
p_bomb      dat    <p_ring, <2*p_ring

            dat    #0, #0

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own.
s_first     spl    0, <-s_mark
s_throw     mov    <s_first1, s_first2
            add    s_strides, s_throw
            djn    s_throw, <s_trail
s_strides   dat    <s_step1, <s_step2

            dat    #0, #0

; Quickscan
; Compares two cells a turn. A pair that differs leaves its address behind, to be bombed.
o_first     cmp    o_aim+MAXLENGTH+(1*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+1-o_groups)*o_gap+o_hop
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
            cmp    o_aim+MAXLENGTH+(8*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(8*o_groups+1-o_groups)*o_gap+o_hop
            mov    #MAXLENGTH+(8*o_groups+1-o_groups)*o_gap, o_aim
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
            cmp    o_aim+MAXLENGTH+(8*o_groups+2-o_groups)*o_gap, o_aim+MAXLENGTH+(8*o_groups+2-o_groups)*o_gap+o_hop
            mov    #MAXLENGTH+(8*o_groups+2-o_groups)*o_gap, o_aim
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
            cmp    o_aim+MAXLENGTH+(8*o_groups+3-o_groups)*o_gap, o_aim+MAXLENGTH+(8*o_groups+3-o_groups)*o_gap+o_hop
            mov    #MAXLENGTH+(8*o_groups+3-o_groups)*o_gap, o_aim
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
            cmp    o_aim+MAXLENGTH+(8*o_groups+4-o_groups)*o_gap, o_aim+MAXLENGTH+(8*o_groups+4-o_groups)*o_gap+o_hop
            mov    #MAXLENGTH+(8*o_groups+4-o_groups)*o_gap, o_aim
            jmz    e_first, o_aim
o_found     cmp    @o_aim, o_first-MAXLENGTH  ; which of the two cells was it?
            jmp    o_attack
            add    #o_hop, o_aim
o_attack    mov    o_bomb, @o_aim
o_aim       mov    o_bomb, @0                 ; through the bomb just dropped
            add    #o_stride, o_aim
            djn    o_attack, #o_rounds
            jmp    e_first
o_bomb      dat    <1, #-o_behind

            end    o_first
