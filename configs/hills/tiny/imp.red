;redcode-tiny
;name Pinwheel
;author evolve
;strategy Imp. A spiral of three points: each process copies the instruction
;strategy that the next will run. It is hard to kill, and seldom wins.
;assert CORESIZE == 800

step    equ     (CORESIZE+1)/3          ; once round the core, plus 1, in equal steps

        for     3
        spl.b   1                       ; each line doubles the processes
        rof
        spl.b   advance                 ; now they take turns to jump and to add
launch  jmp.b   imp
advance add.a   #step, launch
        dat.f   0, 0                    ; the adders end here
imp     mov.i   #0, step
