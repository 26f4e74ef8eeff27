;redcode-nano
;name Gnat
;author evolve
;strategy Imp. Three processes each copy the instruction that the next will
;strategy run, a third of the core ahead. Such a ring is hard to kill, and
;strategy seldom wins.
;assert CORESIZE == 80

nick1   equ     14                      ; a cell that the launch damages in passing
nick2   equ     11                      ; another

start   spl.b   third, <nick1
        spl.b   imp+27, <nick2          ; the second point, just after the first
imp     mov.i   #0, 27                  ; 3 x 27 is once round the core, plus 1
third   jmp.b   imp+54                  ; the jump takes a turn, so this comes last
        end     start
