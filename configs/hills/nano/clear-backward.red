;redcode-nano
;name Undertow
;author evolve
;strategy Clear. Many processes wipe backwards from one place, three cells a
;strategy pass. In so small a core, speed counts for more than safety.
;assert CORESIZE == 80

first   equ     -12                     ; where the wipe begins
nick    equ     -31                     ; a cell that is decremented again and again
from1   equ     20                      ; a cell that is copied as a bomb
from2   equ     26                      ; another
from3   equ     23                      ; a third
trail   equ     33                      ; where the decrements begin

engine  spl.b   #first, <nick           ; its A-number is the pointer
wipe    mov.i   >from1, {engine
        mov.i   >from2, {engine
        mov.i   >from3, {engine
        djn.f   wipe, {trail
        end     engine
