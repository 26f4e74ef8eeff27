;redcode-nano
;name Grit
;author evolve
;strategy Stone. One process drops a DAT on every fifth cell, which misses its
;strategy own four lines, and decrements a trail of other cells as it loops.
;assert CORESIZE == 80

stride  equ     -1                      ; between bombs, in fives
first   equ     -7                      ; the first target, in fives
trail   equ     -19                     ; where the decrements begin

throw   mov.i   bomb, bomb+5*first
        add.ab  #5*stride, throw
        djn.f   throw, <trail
bomb    dat.f   <1, <2
        end     throw
