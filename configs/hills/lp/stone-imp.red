;redcode-lp
;name Boulder and Moths
;author evolve
;strategy Stone and imp. One process bombs, and three run an imp ring that
;strategy lives on if the stone is hit.
;assert CORESIZE == 8000

stride  equ     469                     ; between bombs, in fours
first   equ     -332                    ; the first target, in fours
trail   equ     -3583                   ; where the decrements begin
step    equ     (CORESIZE+1)/3          ; the ring's three points

throw   mov.i   bomb, bomb+4*first
        add.ab  #4*stride, throw
        djn.f   throw, <trail
bomb    dat.f   0, 0
        for     120
        dat.f   0, 0                    ; keeps the parts apart
        rof
start   spl.b   throw
        spl.b   third
        spl.b   imp+step                ; the second point, just after the first
imp     mov.i   #0, step
third   jmp.b   imp+2*step              ; the jump takes a turn, so this comes last
        end     start
