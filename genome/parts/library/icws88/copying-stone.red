;name Copying stone
;role stone
;weight 30
;strategy Decrements one cell and overwrites another, each at a stride of its own. If the loop
;strategy is broken, its strides clear the core.
;assert ICWS88

grid    equ 4    ; 1, 2, 4, 5, 8
step1   equ 1412 ; spread(grid)
step2   equ 1724 ; spread(grid)
first1  equ 300  ; 1..CORESIZE-1
first2  equ 900  ; 1..CORESIZE-1
splits  equ 1    ; 1..2
mark    equ 700  ; 4..CORESIZE-MAXLENGTH
trail   equ 3000 ; MAXLENGTH..CORESIZE-MAXLENGTH
;assert steps(step1, -first1-1, 3-first1) == 0 || steps(step1, -first1-1, 3-first1) > CORESIZE/(grid+7)
;assert steps(step2, -first2-1, 3-first2) == 0 || steps(step2, -first2-1, 3-first2) > CORESIZE/(grid+7)

        for    splits
        spl    0, <-mark
        rof
throw   mov    <first1, first2
        add    strides, throw
        djn    throw, <trail
strides mov    step1, <step2
