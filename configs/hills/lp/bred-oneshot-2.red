;redcode-lp
;name Bred oneshot 2
;author evolve
;strategy Booted scanner (Oneshot with a two-pass clear)
;assert CORESIZE == 8000

; Booted scanner
e_back  equ    1826
e_begin equ    (e_back+MAXLENGTH+20)

; Oneshot with a two-pass clear
s_hop   equ    11                         ; between the two cells of a comparison
s_step  equ    28
s_marks equ    0
s_trail equ    539

; Booted scanner
; Copies a scanner to behind this code, which stays as a decoy. The scan begins beyond it.
e_first mov.i  <e_boot, {e_boot
        for    13
        mov.i  <e_boot, {e_boot
        rof
        jmp    e_boot-e_back+s_look-s_gate
e_boot  dat    14-e_back, s_gate+14

        for    156
        dat    0, 0
        rof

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
s_scan  add.f  s_stun, s_gate
s_look  sne.i  *s_gate, @s_gate
        djn.f  s_scan, <s_gate-s_trail
        jmp    s_stun, <s_gate

        end    e_first
