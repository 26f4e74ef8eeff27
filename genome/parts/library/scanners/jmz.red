;name JMZ scanner
; technique: JMZ scanner
;role scanner
;weight 5
;strategy Looks for a cell whose numbers are not both 0, and then clears the core from just above it.
;assert !ICWS88

step    equ 0 ; 6..24
lead    equ 0 ; 0, 0, 0, 2..8 ; how far above the find the clear begins
;assert gcd(step, CORESIZE) <= 5 ; so that in the end it sees itself

scan    add.ab #step, gate
gate    jmz.f  scan, begin
        for    lead > 0
        sub.ab #lead, gate
        rof
        spl    #step, step              ; modes # $$<>{}
;insert clear clear
