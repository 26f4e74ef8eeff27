;name Oneshot
; technique: oneshot scanner
;role scanner
;weight 30
;strategy Compares pairs of cells until it sees something, and then clears the core from there.
;assert !ICWS88

hop     equ 0 ; 5..16 ; between the two cells of a comparison
step    equ 0 ; hop+1..2*hop+8, 2*hop..4*hop
way     equ 0 ; 1, 1, 1, 1, 1, -1 ; the direction of the scan
pace    equ 0 ; = way*step
fast    equ 0 ; 0, 0, 1 ; whether it looks at four cells in a round
eager   equ 0 ; 0..1 ; whether it starts at the comparison, or at its top line
shift   equ 0 ; = -(way < 0)*hop-!eager*pace
first   equ way*begin+shift
trail   equ 0 ; 2..4*MAXLENGTH

        for    !eager
go
        rof
scan    add.f  stride, gate
        for    eager
go
        rof
gate    sne.i  first+hop, first         ; modes $$$}> $$}>
        for    fast
        add.f  stride, gate
        sne.i  *gate, @gate
        rof
        djn.f  scan, <-trail            ; modes $ <<<{ opcodes djn.f djn.f djn.f djn.b djn.a
;insert check second-look none
stride  spl    #pace, pace              ; modes # $$<>{}
;insert clear clear
        end    go
