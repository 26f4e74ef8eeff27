;redcode
;name Cobble
;author evolve
;strategy Stone. Drops a DAT on every fifth cell, and decrements a trail of
;strategy other cells as it loops. Small and fast, it beats scanners and loses
;strategy to paper.
;assert CORESIZE == 8000

stride  equ     613                     ; between bombs, in fives
first   equ     683                     ; the first target, in fives
trail   equ     335                     ; where the decrements begin

stone   spl     0                       ; feeds the loop, so that it survives a hit
throw   mov     bomb, bomb+5*first
        add     #5*stride, throw
        djn     throw, <trail
bomb    dat     <-1, <1                 ; the only line that the bombs land on
        end     stone
