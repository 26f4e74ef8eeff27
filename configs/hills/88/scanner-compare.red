;redcode
;name Surveyor
;author evolve
;strategy Scanner. Compares two cells at a time, and covers the stretch
;strategy between two that differ with SPL. In the end it wipes the stunned
;strategy enemy with DAT.
;assert CORESIZE == 8000

step    equ     -3055                   ; between pairs
gap     equ     16                      ; within a pair
first   equ     2719                    ; one step before the first pair
finds   equ     61                      ; before the wipe

scan    add     steps, look
look    cmp     first, first+gap
        slt     #past-look+gap+3, look  ; never carpet this warrior
        jmp     scan
        mov     #gap+2, count
carpet  mov     clear, <look
count   djn     carpet, #0
        add     #gap+2, look
        djn     scan, #finds
clear   spl     0
wipe    mov     kill, <sweep
        jmp     wipe
kill    dat     #0, #scan-sweep         ; on the pointer, it skips this code
sweep   dat     #0, #scan-sweep
steps   dat     #step, #step
past    end     scan
