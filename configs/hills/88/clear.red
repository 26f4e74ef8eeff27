;redcode
;name Ebb
;author evolve
;strategy Clear. Wipes the core backwards, first with SPL, to slow paper down,
;strategy and then with DAT for ever.
;assert CORESIZE == 8000

first   equ     -1496                   ; where the wipe begins
stuns   equ     2637                    ; passes of the SPL loop, at three cells each

stun    mov     clear, <sweep
        mov     clear, <sweep
        mov     clear, <sweep
        djn     stun, #stuns
clear   spl     0, #stun-sweep          ; on the pointer, a bomb skips this code
wipe    mov     kill, <sweep
        mov     kill, <sweep
        jmp     wipe, <stun-4           ; the decrement stops imps
kill    dat     #0, #stun-sweep
sweep   dat     #0, #first
        end     stun
