;redcode
;name Bred paper 2
;author evolve
;strategy Quickscan, then Booted paper (Checking paper)
;assert CORESIZE == 8000

; Booted paper
e_count equ    8
e_away  equ    4183

; Checking paper
p_step equ    2259
p_row  equ    7721
p_ring equ    2667                       ; the step of a three-point imp

; Parallel processes
f_mark equ    2260

; Quickscan
o_groups equ    5
o_gap    equ    209
o_hop    equ    (o_gap/2)
o_stride equ    9                          ; between bombs
o_rounds equ    13
o_behind equ    48                         ; where the second row of bombs begins

; Booted paper
; Parallel processes copy a paper far away, and start the copy.
; Parallel processes
; Makes processes that run each line together.
e_first  spl    1, <2*f_mark
         spl    1, <3*f_mark
         spl    1, <4*f_mark
         mov    <e_from, <e_boot
e_boot   jmp    @0, e_away
e_from   jmp    p_head, p_head+e_count

; Quickscan
; Compares two cells a turn. A pair that differs leaves its address behind, to be bombed.
o_first  cmp    o_aim+MAXLENGTH+(1*o_groups+1-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+1-o_groups)*o_gap+o_hop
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
         jmn    o_found, o_aim
         cmp    o_aim+MAXLENGTH+(1*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+5-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(1*o_groups+5-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(2*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+5-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(2*o_groups+5-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(3*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+5-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(3*o_groups+5-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(4*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+5-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(4*o_groups+5-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(5*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(5*o_groups+5-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(5*o_groups+5-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(6*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(6*o_groups+5-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(6*o_groups+5-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(7*o_groups+5-o_groups)*o_gap, o_aim+MAXLENGTH+(7*o_groups+5-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(7*o_groups+5-o_groups)*o_gap, o_aim
         jmz    e_first, o_aim
o_found  cmp    @o_aim, o_first-MAXLENGTH  ; which of the two cells was it?
         jmp    o_attack
         add    #o_hop, o_aim
o_attack mov    o_bomb, @o_aim
o_aim    mov    o_bomb, @0                 ; through the bomb just dropped
         add    #o_stride, o_aim
         djn    o_attack, #o_rounds
         jmp    e_first
o_bomb   dat    <1, #-o_behind

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head   mov    #8, p_head
         mov    <p_head, <p_fork
p_fork   spl    @0, p_step
         mov    p_bomb, <p_fork
         mov    p_bomb, <1*p_row
         mov    p_bomb, <2*p_row
         jmz    p_head, p_head
p_bomb   dat    <p_ring, <2*p_ring

         end    o_first
