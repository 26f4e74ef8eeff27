;redcode
;name Maypole
;author evolve
;strategy Imp. A spiral of three points: each process copies the instruction
;strategy that the next will run. It is hard to kill, and seldom wins.
;assert CORESIZE == 8000

step    equ     (CORESIZE+1)/3          ; once round the core, plus 1, in equal steps

start   spl     1                       ; each line doubles the processes
        spl     1
        spl     1
        spl     1
        spl     advance                 ; now they take turns to jump and to add
launch  jmp     @0, imp
advance add     #step, launch
        dat     #0, #0                  ; the adders end here
imp     mov     0, step
        end     start
