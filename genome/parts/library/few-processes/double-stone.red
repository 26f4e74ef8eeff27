;name Lone double-bombing stone
; technique: stone that bombs through its bombs
;role lone-stone
;weight 20
;strategy Throws a bomb, and a second through the first, while its DJN lays a trail.
;assert !ICWS88

grid    equ 0 ; 1, 2, 4, 5
step    equ 0 ; spread(grid)
hop     equ 0 ; 5..CORESIZE-5
first   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
trail   equ 0 ; 6..CORESIZE/4
; Neither bomb may land on it soon.
;assert steps(step, -first-2, 2-first) == 0 || steps(step, -first-2, 2-first) > CORESIZE/7
;assert steps(step, -first-hop-2, 2-first-hop) == 0 || steps(step, -first-hop-2, 2-first-hop) > CORESIZE/7

loop    add.ab #step, aim
        mov.i  bomb, @aim
aim     mov.i  bomb, *first
        djn.f  loop, <-trail
bomb    dat    }hop, >1
