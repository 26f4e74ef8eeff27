;redcode-nano
;name Grit
;author evolve
;strategy Stone. One process drops a DAT on every fifth cell, which misses
;strategy its loop. The decrement of one cell, again and again, can stop an imp.
;assert CORESIZE == 80

stride  equ     -1                      ; between bombs, in fives
first   equ     -3                      ; the first target, in fives
gate    equ     23                      ; the cell that is decremented

throw   mov.i   bomb, bomb+5*first
        add.ab  #5*stride, throw
        jmp.b   throw, <gate
bomb    dat.f   <1, <2
        end     throw
