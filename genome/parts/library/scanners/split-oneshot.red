;name Oneshot with a two-pass clear
;role scanner
;weight 30
;strategy Compares pairs of cells until it sees something, and wipes the core with SPLs from there.
;strategy The DJN's trail is half as fast. When that comes round, it moves the source on to a DAT.
;assert !ICWS88

hop     equ 8    ; 5..16 ; between the two cells of a comparison
step    equ 20   ; 2*hop-3..2*hop+8, 3*hop..4*hop
gap     equ 3    ; 1..min(8, MAXLENGTH/5)
between equ 0    ; 0, 0..MAXLENGTH/5 ; between the clear and the scan
fast    equ 0    ; 0..1 ; whether it looks at four cells in a round
marks   equ 1    ; 0..1-fast
trail   equ 3000 ; 8..4*MAXLENGTH
;assert step > gap+6

gate    dat    begin+hop, begin
;freeze
        for    gap
        dat    0, 0
        rof
;thaw
kill    dat    1, last-gate+2
stun    spl    #step+marks, step
wipe    mov.i  *kill, >gate
        mov.i  *kill, >gate
last    djn.f  wipe, }stun
;freeze
        for    between
        dat    0, 0
        rof
;thaw
scan    add.f  stun, gate
look    sne.i  *gate, @gate
        for    fast
        add.f  stun, gate
        sne.i  *gate, @gate
        rof
        for    marks
        djn.f  scan, {gate              ; marks a cell that it has seen
        rof
        for    !marks
        djn.f  scan, <gate-trail
        rof
        jmp    stun, <gate
        end    look
