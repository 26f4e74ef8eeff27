;name Oneshot with a gate
; technique: oneshot scanner
;role scanner
;weight 20
;strategy Compares pairs of cells until it sees something, and then clears the core from there.
;strategy The pointer lies apart from the code, where it also stops imps.
;assert !ICWS88

hop     equ 0 ; 3..16 ; between the two cells of a comparison
step    equ 0 ; hop+1..2*hop+8, 2*hop..4*hop
gap     equ 0 ; 0..6
fast    equ 0 ; 0, 0, 1 ; whether it looks at four cells in a round
trail   equ 0 ; 8..4*MAXLENGTH

gate    dat    begin+hop, begin
;freeze
        for    gap
        dat    0, 0
        rof
;thaw
scan    add.f  stride, gate
look    sne.i  *gate, @gate
        for    fast
        add.f  stride, gate
        sne.i  *gate, @gate
        rof
        djn.f  scan, <gate-trail        ; modes $ <<<{ opcodes djn.f djn.f djn.f djn.b djn.a
;insert check second-look none
stride  spl    #step, step              ; modes # $$<>{}
;insert clear clear
        end    look
