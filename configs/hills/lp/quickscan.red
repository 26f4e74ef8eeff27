;redcode-lp
;name Reveille
;author evolve
;strategy Quick-scan, then paper. An unrolled scan looks at two cells a turn,
;strategy and bombs round what it finds before a long enemy has started.
;assert CORESIZE == 8000

first   equ     282                     ; where the scan begins
gap     equ     68                      ; between looks
reach   equ     45                      ; how far before the find the bombs begin
spacing equ     5                       ; between bombs
bombs   equ     18                      ; how many
step    equ     1931                    ; to the first copy
shift   equ     -2718                   ; to each further copy
aim     equ     -500                    ; where the bombs fall

scan
i       for     20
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

paper   mov.ab  #past-paper, #0         ; the B-number counts down the cells
copy    mov.i   <paper, <child
        mov.i   bomb, <aim
        jmn.b   copy, paper
child   spl.b   @child, step            ; does nothing while all eight are alive
        add.ab  #shift, child
        jmz.b   paper, paper            ; a damaged copy stops here
bomb    dat.f   <1, {1
past    end     scan
