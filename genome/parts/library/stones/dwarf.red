;name Dwarf
; technique: self-splitting stone
;role stone
;weight 20
;strategy A SPL feeds a loop that throws a bomb at a fixed stride, while its DJN lays a trail.
;assert !ICWS88

grid    equ 0 ; 1, 2, 4, 5
step    equ 0 ; spread(grid)
first   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
trail   equ 0 ; CORESIZE/4..CORESIZE-MAXLENGTH
; No bomb may land on it soon.
;assert steps(step, -first-1, 2-first) == 0 || steps(step, -first-1, 2-first) > CORESIZE/6

        spl    #0, 0
throw   mov.i  bomb, first              ; modes $ $$<>{}
        add.ab #step, throw
        djn.f  throw, <trail            ; modes $ <{
bomb    dat    >1, >1                   ; modes <>{} <>{}
