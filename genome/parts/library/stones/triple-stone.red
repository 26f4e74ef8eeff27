;name Triple-hitting stone
;role stone
;weight 5
;strategy Throws a bomb, copies a far cell through it, and decrements another. Its last bomb
;strategy lands on its own ADD, and turns the stone into a clear.
;assert !ICWS88

grid    equ 1    ; 1, 1, 2
hop     equ 1411 ; spread(grid)
time    equ 900  ; = steps(-hop, -2, 3)/2 ; rounds until it would first bomb itself
nick    equ 1724 ; spread(grid) ; the stride of the decrements
trail   equ 3000 ; CORESIZE/4..CORESIZE-MAXLENGTH
;assert steps(-hop, -2, 3) > CORESIZE/7 && steps(nick, -3, 2) > time

strides spl    #nick, 2*hop
loop    mov.i  bomb, @aim
move    add.f  strides, aim
aim     mov.i  {nick, }move-(2*hop*time)%CORESIZE
        djn.f  loop, <trail
bomb    dat    hop, >1
