;redcode-nano
;name Confetti
;author evolve
;strategy Paper. Four processes run each line in turn, so one MOV copies four
;strategy cells. They split to the copy before it exists, and it is there when
;strategy they arrive.
;assert CORESIZE == 80

step    equ     -7                      ; from each copy to the next
nick1   equ     17                      ; a cell that the launch damages in passing
nick2   equ     -25                     ; another
from    equ     27                      ; a cell that is copied as a bomb
aim     equ     -29                     ; where the bombs fall

start   spl.b   1, <nick1
        spl.b   1, <nick2
silk    spl.b   @0, step
        mov.i   }silk, >silk
        mov.i   {from, <aim
        end     start
