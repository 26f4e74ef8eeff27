;redcode-lp
;name Snowplough
;author evolve
;strategy Clear. An unrolled loop wipes nearly a cell a turn. The busy pointer
;strategy in front of the code also stops imps.
;assert CORESIZE == 8000

first   equ     513                     ; where the wipe begins
trail   equ     -2548                   ; where the decrements begin

pointer dat.f   trail, first
        for     3
        dat.f   0, 0                    ; room for an imp to die in
        rof
clear   spl.b   #0, #0                  ; feeds the loop, so that it survives a hit
wipe
i       for     4
        mov.i   bomb, >pointer
        rof
        djn.f   wipe, {pointer
bomb    dat.f   trail, past-pointer     ; on the pointer, it skips this code
past    end     clear
