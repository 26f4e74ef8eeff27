;redcode-lp
;name Two Fists
;author evolve
;strategy Stone. Throws two bombs a pass, then wipes the core for whatever
;strategy they missed.
;assert CORESIZE == 8000

step    equ     -2471                   ; between bombs
first   equ     1079                    ; the first target
spread  equ     -2089                   ; to the second bomb of a pass
passes  equ     519                     ; before the wipe

pointer dat.f   0, past-pointer
aim     dat.f   first+spread, first
steps   dat.f   step, step
throw   mov.i   bomb, @aim
        mov.i   bomb, *aim
        add.f   steps, aim
        djn.b   throw, #passes
wipe    mov.i   bomb, >pointer
        mov.i   bomb, >pointer
        jmp.b   wipe
bomb    dat.f   0, past-pointer         ; on the pointer, it skips this code
past    end     throw
