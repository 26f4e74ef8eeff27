;redcode
;name Horsefly
;author evolve
;strategy Vampire. Scatters jumps into a pit, where the enemy's processes
;strategy multiply and starve the rest. Then it wipes the core, and the pit
;strategy last of all.
;assert CORESIZE == 8000

step    equ     263                     ; between fangs
first   equ     -1028                   ; one step before the first fang
bites   equ     778                     ; before the wipe

fang    jmp     pit-first, first        ; A leads back from where B puts it
steps   dat     #-step, #step
bite    add     steps, fang
        mov     fang, @fang
        djn     bite, #bites
clear   spl     0
wipe    mov     kill, <sweep
        jmp     wipe
kill    dat     #0, #fang-sweep         ; on the pointer, it skips this code
sweep   dat     #0, #fang-sweep
pit     spl     0
        spl     pit
        jmp     pit
        end     bite
