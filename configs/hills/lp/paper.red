;redcode-lp
;name Octavo
;author evolve
;strategy Paper. With only eight processes, each copy gets one. They keep
;strategy copying and bombing, and replace any that dies.
;assert CORESIZE == 8000

step    equ     1250                    ; to the first copy
shift   equ     494                     ; to each further copy
aim     equ     -1460                   ; where the bombs fall

paper   mov.ab  #past-paper, #0         ; the B-number counts down the cells
copy    mov.i   <paper, <child
        mov.i   bomb, <aim
        jmn.b   copy, paper
child   spl.b   @child, step            ; does nothing while all eight are alive
        add.ab  #shift, child
        jmz.b   paper, paper            ; a damaged copy stops here
bomb    dat.f   <1, {1
past    end     paper
