;redcode-tiny
;name Bred oneshot 1
;author evolve
;strategy Scanner in place (Oneshot with a two-pass clear)
;assert CORESIZE == 800

; Scanner in place
e_begin equ    41                         ; how far ahead the scan begins

; Oneshot with a two-pass clear
s_hop   equ    11                         ; between the two cells of a comparison
s_step  equ    22
s_marks equ    1

; Scanner in place
; Oneshot with a two-pass clear
; Compares pairs of cells until it sees something, and wipes the core with SPLs from there.
; The DJN's trail is half as fast. When that comes round, it moves the source on to a DAT.
s_gate dat    e_begin+s_hop, e_begin
       for    3
       dat    0, 0
       rof
s_kill dat    1, s_last-s_gate+2
s_stun spl    #s_step+s_marks, s_step
s_wipe mov.i  *s_kill, >s_gate
       mov.i  *s_kill, >s_gate
s_last djn.f  s_wipe, }s_stun
       for    3
       dat    0, 0
       rof
s_scan add.f  s_stun, s_gate
s_look sne.i  *s_gate, @s_gate
       djn.f  s_scan, {s_gate            ; marks a cell that it has seen
       jmp    s_stun, <s_gate

       end    s_look
