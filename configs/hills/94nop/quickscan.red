;redcode-94nop
;name First Light
;author evolve
;strategy Quick-scan, then paper. An unrolled scan looks at two cells a turn,
;strategy and bombs round what it finds before a long enemy has started.
;assert CORESIZE == 8000

first   equ     141                     ; where the scan begins
gap     equ     118                     ; between looks
reach   equ     35                      ; how far before the find the bombs begin
spacing equ     4                       ; between bombs
bombs   equ     27                      ; how many
step1   equ     3832                    ; to the first copy
step2   equ     2917                    ; to the second
step3   equ     -1167                   ; to the third
aim     equ     -2723                   ; where the bombs fall

scan
i       for     14
        sne.i   scan+first+gap*(4*i-4), scan+first+gap*(4*i-3)
        seq.i   scan+first+gap*(4*i-2), scan+first+gap*(4*i-1)
        mov.ab  #scan+first+gap*(4*i-4)-found, found
        rof
        jmz.b   paper, found
        for     3
        sne.i   @found, scan-1          ; which of the four was it?
        add.ab  #gap, found
        rof
        sub.ab  #reach, found
found   mov.i   bomb, 0
        add.ab  #spacing, found
        djn.b   found, #bombs

paper   spl.b   1                       ; eight processes, one for each line below
        spl.b   1
        spl.b   1
silk1   spl.b   @0, step1               ; split to a copy that is not there yet,
        mov.i   }silk1, >silk1          ; and make it before they arrive
silk2   spl.b   @0, step2
        mov.i   }silk2, >silk2
        mov.i   bomb, >aim
        mov.i   {silk2, <last           ; a third copy, made backwards
last    jmp.b   @0, step3
bomb    dat.f   <1, {1
        end     scan
