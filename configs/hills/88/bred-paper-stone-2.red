;redcode
;name Bred paper stone 2
;author evolve
;strategy Paper and stone (Checking paper, Copying stone)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    9
e_paperAway equ    1328
e_stoneAway equ    4857

; Checking paper
p_step equ    781
p_row  equ    6798
p_ring equ    2667                       ; the step of a three-point imp

; Copying stone
s_step1  equ    2076
s_step2  equ    -1676
s_first1 equ    5881
s_first2 equ    1409
s_mark   equ    5955
s_trail  equ    2610

; Parallel processes
f_mark equ    6546

; Paper and stone
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together.
e_first     spl    1, <f_mark
            mov    -1, 0
            mov    -1, 0
            mov    -1, 0                      ; the first process makes this a SPL for the rest
            mov    <e_fromStone, <e_toStone
            mov    <e_fromPaper, <e_toPaper
e_toStone   spl    @0, e_stoneAway
e_toPaper   jmp    @0, e_paperAway
e_fromStone dat    #0, #s_first+e_count
e_fromPaper dat    #0, #p_head+e_count

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own. If the loop
; is broken, its strides clear the core.
s_first     spl    0, <-s_mark
s_throw     mov    <s_first1, s_first2
            add    s_strides, s_throw
            djn    s_throw, <s_trail
s_strides   mov    s_step1, <s_step2

            for    73
            dat    #0, #0
            rof

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head      mov    #9, p_head
            mov    <p_head, <p_fork
p_fork      spl    @0, p_step
            mov    p_bomb, <1*p_row
            mov    p_bomb, <2*p_row
            mov    p_breaker, <p_fork
            jmz    p_head, p_head
p_bomb      dat    <p_ring, <2*p_ring
p_breaker   mov    0, <1

            end    e_first
