;redcode-nano
;name Squeegee
;author evolve
;strategy Clear. Wipes the core forwards, two cells a pass. When the wipe
;strategy comes round to the pointer, the bomb resets it to just past the
;strategy code.
;assert CORESIZE == 80

first   equ     27                      ; where the wipe begins
trail   equ     -34                     ; where the decrements begin

pointer dat.f   0, first
wipe    mov.i   bomb, >pointer
        mov.i   bomb, >pointer
        djn.f   wipe, <trail
bomb    dat.f   0, bomb+1-pointer
        end     wipe
