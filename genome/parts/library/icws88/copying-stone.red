;name Copying stone
; technique: self-splitting stone
;role stone
;weight 30
;strategy Decrements one cell and overwrites another, each at a stride of its own.
;assert ICWS88

grid    equ 0 ; 1, 2, 4, 5, 8
step1   equ 0 ; spread(grid)
step2   equ 0 ; spread(grid)
first1  equ 0 ; 1..CORESIZE-1
first2  equ 0 ; 1..CORESIZE-1
splits  equ 0 ; 1..2
mark    equ 0 ; 4..CORESIZE-MAXLENGTH
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
;assert steps(step1, -first1-1, 3-first1) == 0 || steps(step1, -first1-1, 3-first1) > CORESIZE/(grid+7)
;assert steps(step2, -first2-1, 3-first2) == 0 || steps(step2, -first2-1, 3-first2) > CORESIZE/(grid+7)

        for    splits
        spl    0, <-mark
        rof
throw   mov    <first1, first2
        add    strides, throw
        djn    throw, <trail
strides dat    <step1, <step2
