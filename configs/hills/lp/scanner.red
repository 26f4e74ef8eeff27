;redcode-lp
;name Kestrel
;author evolve
;strategy Scanner. SPL cannot stun on this hill, so it covers each find with
;strategy DAT at once, and goes on scanning.
;assert CORESIZE == 8000

step    equ     961                     ; between looks
first   equ     398                     ; one step before the first look
width   equ     9                       ; half the cells that it covers

pointer dat.f   0, first
scan    add.ab  #step, pointer
        jmz.f   scan, @pointer
        slt.ab  #past-pointer+width, pointer
        jmp.b   scan, >pointer          ; this warrior: shift the pattern by one
        mov.ba  pointer, pointer
        mov.ab  #width, count
cover   mov.i   blank, }pointer         ; forwards from the find
        mov.i   blank, <pointer         ; and backwards
count   djn.b   cover, #0
        jmp.b   scan
blank   dat.f   0, 0                    ; invisible to the scan
past    end     scan
