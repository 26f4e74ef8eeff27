;redcode
;name Bred scanner 2
;author evolve
;strategy Quickscan, then Carpet scanner
;assert CORESIZE == 8000

; Carpet scanner
e_hop     equ    14                         ; between the two cells of a comparison
e_step    equ    55
e_lead    equ    3                          ; how far the carpet reaches past each cell
e_carpets equ    238
e_trail   equ    1447

; Quickscan
o_groups equ    6
o_gap    equ    197
o_hop    equ    (o_gap/2)
o_stride equ    9                          ; between bombs
o_rounds equ    6
o_behind equ    56                         ; where the second row of bombs begins

; Carpet scanner
; Compares pairs of cells, and lays a carpet of SPLs over any pair that differs. After a
; set number of carpets it clears the core.
e_gate   dat    #0, #0
e_scan   add    e_stride, e_look
e_look   cmp    2*e_step-e_hop, 2*e_step
         jmp    e_found
         djn    e_scan, <-e_trail
e_found  mov    e_look, e_gate
         add    #e_look-e_gate+e_lead, e_gate
         slt    #16+e_hop+2*e_lead, e_gate
         jmp    e_scan                     ; it saw itself
         mov    #e_hop+2*e_lead, e_again
e_lay    mov    e_stun, <e_gate
e_again  djn    e_lay, #0
         djn    e_scan, #e_carpets
e_stun   spl    0, <e_gate-e_trail
         mov    e_stride, <e_gate-1
e_stride dat    <e_step, <e_step

         for    9
         dat    #0, #0
         rof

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
         jmn    o_found, o_aim
         cmp    o_aim+MAXLENGTH+(1*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(1*o_groups+6-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(1*o_groups+6-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(2*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(2*o_groups+6-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(2*o_groups+6-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(3*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(3*o_groups+6-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(3*o_groups+6-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(4*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(4*o_groups+6-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(4*o_groups+6-o_groups)*o_gap, o_aim
         cmp    o_aim+MAXLENGTH+(5*o_groups+6-o_groups)*o_gap, o_aim+MAXLENGTH+(5*o_groups+6-o_groups)*o_gap+o_hop
         mov    #MAXLENGTH+(5*o_groups+6-o_groups)*o_gap, o_aim
         jmz    e_look, o_aim
o_found  cmp    @o_aim, o_first-MAXLENGTH  ; which of the two cells was it?
         jmp    o_attack
         add    #o_hop, o_aim
o_attack mov    o_bomb, @o_aim
o_aim    mov    o_bomb, @0                 ; through the bomb just dropped
         add    #o_stride, o_aim
         djn    o_attack, #o_rounds
         jmp    e_look
o_bomb   dat    <1, #-o_behind

         end    o_first
