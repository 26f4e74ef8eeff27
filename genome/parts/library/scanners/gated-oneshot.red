;name Oneshot with a gate
;role scanner
;weight 20
;strategy Compares pairs of cells until it sees something, and then clears the core from there.
;strategy The pointer lies apart from the code, where it also stops imps.
;assert !ICWS88

hop     equ 8    ; 4..16 ; between the two cells of a comparison
step    equ 20   ; 2*hop-3..2*hop+8, 3*hop..4*hop
gap     equ 3    ; 1..5
marks   equ 1    ; 0..1
trail   equ 3000 ; 8..4*MAXLENGTH

gate    dat    begin+hop, begin
;freeze
        for    gap
        dat    0, 0
        rof
;thaw
scan    add.f  stride, gate
look    sne.i  *gate, @gate
        for    marks
        djn.f  scan, {gate              ; marks a cell that it has seen
        rof
        for    !marks
        djn.f  scan, <-trail
        rof
stride  spl    #step+marks, step
;insert clear clear
        end    look
