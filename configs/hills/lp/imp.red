;redcode-lp
;name Seven Sisters
;author evolve
;strategy Imp. A ring of seven points: each process copies the instruction
;strategy that the next will run. The launch needs no process to spare.
;assert CORESIZE == 8000

step    equ     (CORESIZE+1)/7          ; once round the core, plus 1, in equal steps

start   spl.b   1                       ; eight processes, the most there may be
        spl.b   1
        spl.b   1
        jmp.b   @points, }0             ; each takes the next line of the table
points
i       for     8
        dat.f   0, imp+step*(i-1)
        rof
imp     mov.i   #0, step
        end     start
