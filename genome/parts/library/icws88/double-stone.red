;name Double-bombing stone
; technique: self-splitting stone that bombs through its bombs
;role stone
;weight 30
;strategy Throws a bomb, and a second through the first, while its DJN lays a trail.
;assert ICWS88

grid    equ 0 ; 1, 2, 4, 5
step    equ 0 ; spread(grid)
hop     equ 0 ; 5..CORESIZE-5
first   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
mark    equ 0 ; 4..CORESIZE-MAXLENGTH
trail   equ 0 ; CORESIZE/4..CORESIZE-MAXLENGTH
; Neither bomb may land on it soon.
;assert steps(step, -first-3, 2-first) == 0 || steps(step, -first-3, 2-first) > CORESIZE/9
;assert steps(step, -first-hop-3, 2-first-hop) == 0 || steps(step, -first-hop-3, 2-first-hop) > CORESIZE/9

; Below a SPL the lines run from the last to the first, so the ADD must lie between the two MOVs.
        spl    0, <-mark
loop    mov    bomb, @aim
        add    #step, aim
aim     mov    bomb, @first
        djn    loop, <trail
bomb    dat    <1, #hop
