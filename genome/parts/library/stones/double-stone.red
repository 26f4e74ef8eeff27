;name Double-bombing stone
;role stone
;weight 30
;strategy Throws a bomb, and a second through the first. Its last bomb lands on its
;strategy own ADD, and then moves the pointer one cell at a time: the stone becomes a clear.
;assert !ICWS88

hop     equ 1411 ; spread(1)
; A bomb on the DJN does no harm, since the SPL keeps feeding the loop.
time    equ 900  ; = min(steps(-hop, -2, 1), steps(-hop, 3, 3))/2 ; rounds until it would first hurt itself
trail   equ 3000 ; CORESIZE/4..CORESIZE-MAXLENGTH
;assert min(steps(-hop, -2, 1), steps(-hop, 3, 3)) > CORESIZE/5

        spl    #0, 0
loop    mov.i  bomb, @aim
move    add.ab #2*hop, aim
aim     mov.i  bomb, }move-(2*hop*time)%CORESIZE
        djn.f  loop, <trail
bomb    dat    hop, >1
