;redcode
;name Bred paper stone 1
;author evolve
;strategy Paper and stone (Checking paper, Copying stone)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    8
e_paperAway equ    5084
e_stoneAway equ    6833

; Checking paper
p_step equ    7632
p_row  equ    2735
p_ring equ    2667                       ; the step of a three-point imp

; Copying stone
s_step1  equ    2268
s_step2  equ    3084
s_first1 equ    4168
s_first2 equ    4234
s_mark   equ    3812
s_trail  equ    3604

; Parallel processes
f_mark equ    4134

; Paper and stone
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together.
e_first     spl    1, <2*f_mark
            spl    1, <3*f_mark
            spl    1, <4*f_mark
            mov    <e_fromStone, <e_toStone
            mov    <e_fromPaper, <e_toPaper
e_toStone   spl    @0, e_stoneAway
            spl    @e_toStone
e_toPaper   jmp    @0, e_paperAway
e_fromStone dat    #0, #s_first+e_count
e_fromPaper dat    #0, #p_head+e_count

            for    77
            dat    #0, #0
            rof

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head      mov    #8, p_head
            mov    <p_head, <p_fork
p_fork      spl    @0, p_step
            mov    p_bomb, <p_fork
            mov    p_bomb, <p_fork
            mov    p_bomb, <1*p_row
            jmz    p_head, p_head
p_bomb      dat    <p_ring, <2*p_ring

; Copying stone
; Decrements one cell and overwrites another, each at a stride of its own.
s_first     spl    0, <-s_mark
s_throw     mov    <s_first1, s_first2
            add    s_strides, s_throw
            djn    s_throw, <s_trail
s_strides   dat    <s_step1, <s_step2

            end    e_first
