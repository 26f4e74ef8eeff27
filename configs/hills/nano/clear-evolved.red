;redcode-nano
;name Backwash
;author evolve
;strategy Clear, evolved against this hill. Two wipes run backwards from
;strategy different places, and a trail of decrements from a third.
;assert CORESIZE == 80

engine  spl.b   #13, <35                ; its B-number is a pointer
wipe    mov.i   <engine, <-11           ; so is an empty cell behind the code
        mov.i   -3, <engine
        djn.f   wipe, <-36
        spl.f   1, #1                   ; reached only when the DJN makes a zero
        end     engine
