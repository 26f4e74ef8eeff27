;redcode
;name Carbon Copy
;author evolve
;strategy Paper. Copies itself faster than a stone can bomb the copies. Its
;strategy processes run each line in turn, so one MOV copies the whole body.
;assert CORESIZE == 8000

step    equ     -1849                   ; to the first copy
shift   equ     311                     ; an eighth of the way to each further copy
aim     equ     -2696                   ; where the bombs fall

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
        end     paper
