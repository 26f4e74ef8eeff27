;redcode-94nop
;name Paper Lantern
;author evolve
;strategy Paper with imps. Every copy also sends its processes into an imp,
;strategy which makes it very hard to kill, though it wins little.
;assert CORESIZE == 8000

step1   equ     1732                    ; to the first copy
step2   equ     2916                    ; to the second
nick    equ     3350                    ; a cell that each copy decrements
step    equ     (CORESIZE+1)/3          ; the spiral's three points

paper   spl.b   1                       ; eight processes, one for each line below
        spl.b   1
        spl.b   1
silk1   spl.b   @0, step1               ; split to a copy that is not there yet,
        mov.i   }silk1, >silk1          ; and make it before they arrive
silk2   spl.b   @0, step2
        mov.i   }silk2, >silk2
        spl.b   advance, <nick          ; now they take turns to jump and to add
launch  jmp.b   imp
advance add.a   #step, launch
imp     mov.i   #0, step
        end     paper
