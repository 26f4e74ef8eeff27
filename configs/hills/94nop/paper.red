;redcode-94nop
;name Broadsheet
;author evolve
;strategy Paper. Copies itself faster than a stone can bomb the copies. Its
;strategy processes run each line in turn, so one MOV copies the whole body.
;assert CORESIZE == 8000

step1   equ     -3248                   ; to the first copy
step2   equ     3054                    ; to the second
step3   equ     -1173                   ; to the third
aim     equ     -1689                   ; where the bombs fall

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
