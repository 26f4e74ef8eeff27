;redcode-nano
;name Lookout
;author evolve
;strategy Scanner. Looks for a cell that is not empty, then wipes forwards
;strategy from there.
;assert CORESIZE == 80

step    equ     2                       ; between looks
first   equ     5                       ; one step before the first look
blank   equ     29                      ; a cell that is copied as a bomb
nick    equ     -1                      ; where the decrements begin

scan    add.ab  #step, look
look    jmz.f   scan, first
wipe    mov.i   blank, >look
        mov.i   blank, >look
        djn.f   wipe, <nick
        end     scan
