;redcode-94nop
;name Spring Tide
;author evolve
;strategy Clear. Wipes the core forwards with DAT, and decrements it
;strategy backwards. The busy pointer in front of the code also stops imps.
;assert CORESIZE == 8000

first   equ     161                     ; where the wipe begins
trail   equ     -3053                   ; where the decrements begin

pointer dat.f   trail, first
        for     3
        dat.f   0, 0                    ; room for an imp to die in
        rof
clear   spl.b   #0, #0                  ; feeds the loop, so that it survives a hit
wipe    mov.i   bomb, >pointer
        mov.i   bomb, >pointer
        djn.f   wipe, {pointer
bomb    dat.f   trail, past-pointer     ; on the pointer, it skips this code
past    end     clear
