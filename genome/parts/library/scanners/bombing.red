;name Bomb-dropping scanner
; technique: bombing scanner
;role scanner
;weight 5
;strategy Bombs one cell and looks at another in each round, and clears the core from the first thing that it sees.
;assert !ICWS88

step    equ 0 ; 1-CORESIZE/2..CORESIZE/2
time    equ steps(step, 0, 7)
;assert time > CORESIZE/32 && time < CORESIZE/16
hop     equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH ; from the look to the bomb
stuns   equ 0 ; 0..1 ; whether the bomb is a SPL or a DAT
; Until it sees itself, no bomb may land on it, or where it will look.
;assert steps(step, -hop, 11-hop) == 0 || steps(step, -hop, 11-hop) > time
;assert steps(step, hop, hop) == 0 || steps(step, hop, hop) > time

gate    dat    hop, 0
scan    add.f  stride, gate
        for    stuns
        mov.i  stride, *gate
        rof
        for    !stuns
        mov.i  gate, *gate
        rof
        jmz.f  scan, @gate
stride  spl    #step, step              ; modes # $$<>{}
;insert clear clear
        end    scan
