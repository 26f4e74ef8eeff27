;name Copying stone
;role stone
;weight 25
;strategy Decrements one cell and overwrites another, each at a stride of its own.
;assert !ICWS88

grid    equ 4    ; 1, 2, 4, 5
step1   equ 1412 ; spread(grid)
step2   equ 1724 ; spread(grid)
trail   equ 3000 ; MAXLENGTH..CORESIZE-MAXLENGTH

strides spl    #step1, <step2
throw   mov.i  {step1, step2
        add.f  strides, throw
        djn.f  throw, <trail
