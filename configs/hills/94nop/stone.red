;redcode-94nop
;name Scree
;author evolve
;strategy Stone. Drops a DAT on every fifth cell, and decrements a trail of
;strategy other cells as it loops. Small and fast, it beats scanners and loses
;strategy to paper.
;assert CORESIZE == 8000

stride  equ     211                     ; between bombs, in fives
first   equ     131                     ; the first target, in fives
trail   equ     -505                    ; where the decrements begin

stone   spl.b   #0, #0                  ; feeds the loop, so that it survives a hit
throw   mov.i   bomb, bomb+5*first
        add.ab  #5*stride, throw
        djn.f   throw, <trail
bomb    dat.f   >-1, >1                 ; the only line that the bombs land on
        end     stone
