;redcode-94nop
;name Harrow
;author evolve
;strategy Scanner. Lays a carpet of SPL while it scans, and moves the carpet
;strategy to whatever it finds. In the end it wipes the stunned enemy with
;strategy DAT.
;assert CORESIZE == 8000

step    equ     -2554                   ; between pairs
gap     equ     10                      ; within a pair
first   equ     -2569                   ; the first pair
looks   equ     1513                    ; before the wipe

pointer dat.f   0, first
steps   dat.f   step, step
carpet  mov.i   stun, >pointer
        add.f   steps, look
look    seq.i   first+gap, first
        mov.b   look, pointer           ; they differ: carpet from just before there
        djn.b   carpet, #looks
stun    spl.b   #0, #past-pointer
wipe    mov.i   kill, >pointer
        jmp.b   wipe
kill    dat.f   0, past-pointer         ; on the pointer, it skips this code
past    end     carpet
