;redcode-nano
;name Ticker Tape
;author evolve
;strategy Paper. The first line makes processes without end. They copy the
;strategy whole warrior a cell at a time, and every copy starts doing the
;strategy same.
;assert CORESIZE == 80

step    equ     -33                     ; from each copy to the next
nick    equ     -5                      ; a cell that is decremented again and again
aim     equ     17                      ; where the bombs fall
from    equ     -5                      ; a cell that is copied as a bomb
trail   equ     -8                      ; where the decrements begin

engine  spl.b   #0, >step               ; its numbers are the copy's two pointers
        mov.i   }engine, >engine
        spl.b   engine+step, <nick
        mov.i   from, <aim
        djn.f   engine+1, <trail
        end     engine
