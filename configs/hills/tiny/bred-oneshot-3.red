;redcode-tiny
;name Bred oneshot 3
;author evolve
;strategy Quick bombing run, then Scanner in place (Oneshot with a two-pass clear)
;assert CORESIZE == 800

; Scanner in place
e_begin equ    49                         ; how far ahead the scan begins

; Oneshot with a two-pass clear
s_hop   equ    10                         ; between the two cells of a comparison
s_step  equ    21
s_marks equ    0
s_trail equ    76

; Quick bombing run
o_hit      equ    32                         ; the first cell overwritten
o_hitStep  equ    -348
o_nick     equ    131                        ; the first cell decremented
o_nickStep equ    289

; Quick bombing run
; Each line decrements one cell and overwrites another, before the enemy has moved far.
o_first mov.i  {o_first+o_nick+1*o_nickStep, o_first+o_hit+1*o_hitStep
        mov.i  {o_first+o_nick+2*o_nickStep, o_first+o_hit+2*o_hitStep
        jmp    s_look

; Scanner in place
; Oneshot with a two-pass clear
; Compares pairs of cells until it sees something, and wipes the core with SPLs from there.
; The DJN's trail is half as fast. When that comes round, it moves the source on to a DAT.
s_gate  dat    e_begin+s_hop, e_begin
        for    4
        dat    0, 0
        rof
s_kill  dat    1, s_last-s_gate+2
s_stun  spl    #s_step+s_marks, s_step
s_wipe  mov.i  *s_kill, >s_gate
        mov.i  *s_kill, >s_gate
s_last  djn.f  s_wipe, }s_stun
        dat    0, 0
s_scan  add.f  s_stun, s_gate
s_look  sne.i  *s_gate, @s_gate
        add.f  s_stun, s_gate
        sne.i  *s_gate, @s_gate
        djn.f  s_scan, <s_gate-s_trail
        jmp    s_stun, <s_gate

        end    o_first
