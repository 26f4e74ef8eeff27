;redcode
;name Bred scanner 1
;author evolve
;strategy Carpet scanner
;assert CORESIZE == 8000

; Carpet scanner
e_hop     equ    12                         ; between the two cells of a comparison
e_step    equ    57
e_lead    equ    5                          ; how far the carpet reaches past each cell
e_carpets equ    155
e_trail   equ    1212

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

         end    e_look
