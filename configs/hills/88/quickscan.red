;redcode
;name Early Bird
;author evolve
;strategy Quick-scan, then paper. An unrolled scan looks at two cells a turn,
;strategy and bombs round what it finds before a long enemy has started.
;assert CORESIZE == 8000

first   equ     152                     ; where the scan begins
gap     equ     88                      ; between looks
reach   equ     39                      ; how far before the find the bombs begin
spacing equ     5                       ; between bombs
bombs   equ     14                      ; how many
step    equ     2381                    ; to the first copy
shift   equ     580                     ; an eighth of the way to each further copy
aim     equ     -562                    ; where the bombs fall

scan
i       for     30
        cmp     scan+first+gap*(2*i-2), scan+first+gap*(2*i-1)
        mov     #scan+first+gap*(2*i-2)-found, found
        rof
        jmz     paper, found
        cmp     @found, scan-1          ; which of the two was it?
        jmp     attack
        add     #gap, found
attack  sub     #reach, found
found   mov     bomb, 0
        add     #spacing, found
        djn     found, #bombs

paper   spl     1                       ; eight processes, which copy a cell each
        spl     1
        spl     1
top     mov     #8, top                 ; the B-number counts down the cells
        mov     <top, <child
child   spl     @child, step
        mov     bomb, <aim
        add     #shift, child
        jmz     top, top                ; a damaged copy stops here
bomb    dat     <2667, <5334            ; its decrements break imp spirals
        end     scan
