;redcode-tiny
;name Snap
;author evolve
;strategy Quick-scan, then a clear. An unrolled scan looks at two cells a
;strategy turn, so that the wipe can begin just before the enemy.
;assert CORESIZE == 800

first   equ     45                      ; where the scan begins
gap     equ     17                      ; between looks
lead    equ     4                       ; how far before a find the wipe begins
blind   equ     388                     ; where it begins with no find
trail   equ     369                     ; where the decrements begin

pointer dat.f   trail, blind
scan
i       for     4
        sne.i   pointer+first+gap*(4*i-4), pointer+first+gap*(4*i-3)
        seq.i   pointer+first+gap*(4*i-2), pointer+first+gap*(4*i-1)
        mov.ab  #first+gap*(4*i-4)-lead, pointer
        rof
        spl.b   #0, #0                  ; feeds the loop, so that it survives a hit
wipe    mov.i   bomb, >pointer
        mov.i   bomb, >pointer
        djn.f   wipe, {pointer
bomb    dat.f   trail, past-pointer     ; on the pointer, it skips this code
past    end     scan
