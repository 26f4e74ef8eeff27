;redcode-tiny
;name Leaflet
;author evolve
;strategy Paper. Copies itself faster than a stone can bomb the copies. Its
;strategy processes run each line in turn, so one MOV copies the whole body.
;assert CORESIZE == 800

step1   equ     67                      ; to the first copy
step2   equ     315                     ; to the second
step3   equ     47                      ; to the third
aim     equ     -34                     ; where the bombs fall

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
        end     paper
