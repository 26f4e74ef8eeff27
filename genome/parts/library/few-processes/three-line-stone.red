;name Three-line stone
;role lone-stone
;weight 30
;strategy Changes two cells and overwrites a third in each round. Its jump holds the strides.
;assert !ICWS88

step    equ 1411 ; spread(1), spread(1), spread(2), spread(4)
first1  equ 300  ; 1..CORESIZE-1
first2  equ 900  ; 1..CORESIZE-1
; The source moves two cells back in each round, as the jump does.
;assert steps(step, -first2, 2-first2) == 0 || steps(step, -first2, 2-first2) > CORESIZE/4
;assert steps(-2, -first1, 2-first1) > CORESIZE/3

throw   mov.i  {first1, first2          ; modes <>{} $
        add.f  strides, throw
strides djn.f  throw, <step
