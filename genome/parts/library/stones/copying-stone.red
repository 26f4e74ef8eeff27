;name Copying stone
; technique: self-splitting stone
;role stone
;weight 20
;strategy Decrements one cell and overwrites another, each at a stride of its own.
;assert !ICWS88

grid    equ 0 ; 1, 2, 4, 5
step1   equ 0 ; spread(grid)
step2   equ 0 ; spread(grid)
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH

strides spl    #step1, <step2
throw   mov.i  {step1, step2            ; modes <>{} $
        add.f  strides, throw
        djn.f  throw, <trail            ; modes $ <{
