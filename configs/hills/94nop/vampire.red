;redcode-94nop
;name Leech
;author evolve
;strategy Vampire. Scatters jumps into a pit, where the enemy's processes
;strategy multiply and starve the rest. Then it wipes the core, and the pit
;strategy last of all.
;assert CORESIZE == 8000

step    equ     1730                    ; between fangs
first   equ     200                     ; one step before the first fang
bites   equ     818                     ; before the wipe

pit     spl.b   0
        spl.b   pit
        jmp.b   pit
pointer dat.f   0, past-pointer
fang    jmp.b   pit-first, first        ; A leads back from where B puts it
bite    add.f   steps, fang
        mov.i   fang, @fang
        djn.b   bite, #bites
steps   spl.b   #-step, #step
wipe    mov.i   kill, >pointer
        jmp.b   wipe
kill    dat.f   0, past-pointer         ; on the pointer, it skips this code
past    end     bite
