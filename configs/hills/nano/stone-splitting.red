;redcode-nano
;name Hail
;author evolve
;strategy Stone. The SPL feeds the loop with processes, so it survives a hit.
;strategy Each MOV aims through another line, whose number the mode steps on.
;assert CORESIZE == 80

aim1    equ     11                      ; where one stream of bombs begins
aim2    equ     -40                     ; and another
aim3    equ     -7                      ; and a third
seed1   equ     4                       ; a cell that is copied as a bomb
seed2   equ     -22                     ; another
trail   equ     -32                     ; where the decrements begin

engine  spl.b   #aim1, >aim2
        mov.i   seed1, }engine          ; forwards; an empty cell is a DAT
        mov.i   <seed2, <engine         ; backwards
        mov.i   {aim3, {0               ; backwards from a third place
        djn.f   -3, <trail
        end     engine
