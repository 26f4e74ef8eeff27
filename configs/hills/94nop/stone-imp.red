;redcode-94nop
;name Anvil and Sparks
;author evolve
;strategy Stone and imp. The stone wins against scanners, and the imp spiral
;strategy turns losses to paper into ties.
;assert CORESIZE == 8000

stride  equ     619                     ; between bombs, in fives
first   equ     130                     ; the first target, in fives
trail   equ     -410                    ; where the decrements begin
step    equ     (CORESIZE+1)/3          ; the spiral's three points

stone   spl.b   #0, #0                  ; feeds the loop, so that it survives a hit
throw   mov.i   bomb, bomb+5*first
        add.ab  #5*stride, throw
        djn.f   throw, <trail
bomb    dat.f   >-1, >1                 ; the only line that the bombs land on

        for     40
        dat.f   0, 0                    ; keeps the parts apart
        rof

start   spl.b   stone
        spl.b   1                       ; eight processes for the spiral
        spl.b   1
        spl.b   1
        spl.b   advance                 ; they take turns to jump and to add
launch  jmp.b   imp
advance add.a   #step, launch
        dat.f   0, 0
imp     mov.i   #0, step
        end     start
