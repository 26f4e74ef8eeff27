;redcode-lp
;name Castor and Pollux
;author evolve
;strategy Stones. Two small bombers run far apart, so that one hit is not the
;strategy end. Each bombs every fourth cell, and misses both.
;assert CORESIZE == 8000

stride1 equ     527                     ; between the first one's bombs, in fours
stride2 equ     -409                    ; and the second's
first1  equ     983                     ; its first target, in fours
first2  equ     50                      ; the second's

start   spl.b   second
first   mov.i   bomb1, bomb1+4*first1
        add.ab  #4*stride1, first
        jmp.b   first, <first-5         ; the decrement stops imps
bomb1   dat.f   0, 0
        for     180
        dat.f   0, 0
        rof
second  mov.i   bomb2, bomb2+4*first2
        add.ab  #4*stride2, second
        jmp.b   second, <second-5
bomb2   dat.f   0, 0
        end     start
