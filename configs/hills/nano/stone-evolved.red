;redcode-nano
;name Foreshore
;author evolve
;strategy Stone, evolved against this hill. Two streams of bombs run forwards,
;strategy one from each number of the SPL.
;assert CORESIZE == 80

engine  spl.b   #28, <9
throw   mov.i   bomb, }engine
        mov.i   >loop, >engine          ; the bomb is any cell, which is mostly DAT
loop    djn.f   throw, <-32
bomb    dat.ba  @6, }36
        end     engine
