;redcode-nano
;name Glance
;author evolve
;strategy Quick-scan. One comparison decides which part of the core to wipe
;strategy first.
;assert CORESIZE == 80

look1   equ     14                      ; a cell to look at
look2   equ     28                      ; another
first   equ     27                      ; where to wipe from if either is in use
shift   equ     -27                     ; how far to move that if not
blank   equ     -36                     ; a cell that is copied as a bomb
trail   equ     -41                     ; where the decrements begin

look    sne.i   look1, look2
        add.a   #shift, engine          ; both alike, so probably empty
engine  spl.b   #first, <blank
wipe    mov.i   blank, {engine
        djn.f   wipe, <trail
        end     look
