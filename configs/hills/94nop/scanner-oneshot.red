;redcode-94nop
;name Heron
;author evolve
;strategy Scanner. Compares pairs of cells until two differ, then wipes the
;strategy core from there: twice with SPL, to slow paper down, and then with
;strategy DAT.
;assert CORESIZE == 8000

step    equ     3046                    ; between pairs
gap     equ     6                       ; within a pair
first   equ     87                      ; one step before the first pair
looks   equ     312                     ; before it gives up and wipes anyway
trail   equ     -2669                   ; where the decrements begin

pointer dat.f   first+gap, first        ; later: A is which bomb, and B is where
steps   dat.f   step, step
kill    dat.f   kill-pointer, past-pointer
stun2   spl.b   #kill-pointer, #past-pointer
scan    add.f   steps, pointer
        sne.i   *pointer, @pointer
        djn.b   scan, #looks
        mov.a   #stun1-pointer, pointer

; A bomb that lands on the pointer chooses the next bomb, and skips this code.
stun1   spl.b   #stun2-pointer, #past-pointer
wipe    mov.i   *pointer, >pointer
        mov.i   *pointer, >pointer
        djn.f   wipe, <trail
past    end     scan
