;redcode
;name Millstone and Wheel
;author evolve
;strategy Stone and imp. The stone wins against scanners, and the imp spiral
;strategy turns losses to paper into ties.
;assert CORESIZE == 8000

stride  equ     -337                    ; between bombs, in fives
first   equ     723                     ; the first target, in fives
trail   equ     1019                    ; where the decrements begin
step    equ     (CORESIZE+1)/3          ; the spiral's three points

stone   spl     0                       ; feeds the loop, so that it survives a hit
throw   mov     bomb, bomb+5*first
        add     #5*stride, throw
        djn     throw, <trail
bomb    dat     <-1, <1                 ; the only line that the bombs land on

start   spl     stone
        spl     1                       ; eight processes for the spiral
        spl     1
        spl     1
        spl     advance                 ; now they take turns to jump and to add
launch  jmp     @0, imp
advance add     #step, launch
        dat     #0, #0                  ; the adders end here
imp     mov     0, step
        end     start
