;redcode
;name Night Watch
;author evolve
;strategy Scanner. Looks for B-numbers that are not zero, and stuns each find
;strategy with a SPL and a JMP. When it finds itself, it wipes the core with
;strategy DAT.
;assert CORESIZE == 8000

step    equ     3007                    ; between looks
first   equ     -1159                   ; one step before the first look

pointer dat     #0, #first
scan    add     #step, pointer
        jmz     scan, @pointer
        slt     #past-pointer, pointer
        jmp     clear                   ; that was this warrior
        mov     again, @pointer
        mov     clear, <pointer
        add     #1, pointer
        jmp     scan
again   jmp     -1                      ; with the SPL before it, a trap
clear   spl     0
wipe    mov     kill, <sweep
        jmp     wipe
kill    dat     #0, #pointer-sweep      ; on the pointer, it skips this code
sweep   dat     #0, #pointer-sweep
past    end     scan
