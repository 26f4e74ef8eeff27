;name Stunning stone with a clear
; technique: SPL bomber with a d-clear
;role stone
;weight 20
;strategy Throws SPLs. The last lands on its own DJN, which lets the processes through to a DAT clear.
;assert !ICWS88

grid    equ 0 ; 1, 2, 4, 5
step    equ 0 ; spread(grid)
most    equ min(steps(step, -3, 3), steps(-step, -3, 3))-1
time    equ 0 ; most/3..most ; bombs before that one, and none lands on the code
first   equ 0 ; = CORESIZE-(step*time)%CORESIZE
trail   equ 0 ; 2*time..CORESIZE-MAXLENGTH
gap     equ 0 ; 2..9 ; from the clear's pointer to the code
ring    equ 0 ; = inverse(3) ; the step of a three-point imp

feed    spl    #0, 0
throw   mov.i  feed, loop+first
        add.ab #step, throw
loop    djn.f  throw, <trail
wipe    mov.i  bomb, >feed-gap
        djn.f  wipe, >feed-gap
bomb    dat    <ring, LENGTH+gap+1
