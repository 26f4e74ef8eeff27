;name Lone copying stone
; technique: stone
;role lone-stone
;weight 20
;strategy Changes one cell and overwrites another, each at a stride of its own.
;assert !ICWS88

grid    equ 0 ; 1, 2, 4, 5
step1   equ 0 ; spread(grid)
step2   equ 0 ; spread(grid)
first1  equ 0 ; 1..CORESIZE-1
first2  equ 0 ; 1..CORESIZE-1
trail   equ 0 ; 6..CORESIZE/4
;assert steps(step1, -first1, 3-first1) == 0 || steps(step1, -first1, 3-first1) > CORESIZE/(grid+5)
;assert steps(step2, -first2, 3-first2) == 0 || steps(step2, -first2, 3-first2) > CORESIZE/(grid+5)

throw   mov.i  {first1, first2          ; modes <>{} $
        add.f  strides, throw
        djn.f  throw, <-trail           ; modes $ <{
strides dat    step1, step2
