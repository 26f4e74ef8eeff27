;redcode-lp
;name Ambush
;author evolve
;strategy Scanner. Compares pairs of cells until two differ, then wipes the
;strategy core from there.
;assert CORESIZE == 8000

step    equ     16                      ; between pairs
gap     equ     8                       ; within a pair
first   equ     192                     ; one step before the first pair
looks   equ     624                     ; before it gives up and wipes anyway
lead    equ     10                      ; how far before a find the wipe begins

pointer dat.f   first+gap, first
steps   dat.f   step, step
scan    add.f   steps, pointer
        sne.i   *pointer, @pointer
        djn.b   scan, #looks
        sub.ab  #lead, pointer
wipe    mov.i   bomb, >pointer
        mov.i   bomb, >pointer
        jmp.b   wipe
bomb    dat.f   0, past-pointer         ; on the pointer, it skips this code
past    end     scan
