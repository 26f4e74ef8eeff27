;redcode
;name Bred paper stone 1
;author evolve
;strategy Paper and stone (Checking paper, Double-bombing stone)
;assert CORESIZE == 8000

; Paper and stone
e_count     equ    6
e_paperAway equ    4076
e_stoneAway equ    5479

; Checking paper
p_step equ    6326
p_ring equ    2667                       ; the step of a three-point imp

; Double-bombing stone
s_step  equ    3364
s_hop   equ    5648
s_first equ    7203
s_mark  equ    667
s_trail equ    7090

; Parallel processes
f_mark equ    2236

; Paper and stone
; One set of parallel processes copies both away, and then starts both.
; Parallel processes
; Makes processes that run each line together.
e_first     spl    1, <2*f_mark
            mov    -1, 0
            spl    1, <4*f_mark
            mov    <e_fromStone, <e_toStone
            mov    <e_fromPaper, <e_toPaper
e_toStone   spl    @0, e_stoneAway
            spl    @e_toStone
            spl    @e_toStone
e_toPaper   jmp    @0, e_paperAway
e_fromStone dat    #0, #s_first_+e_count
e_fromPaper dat    #0, #p_head+e_count

            for    26
            dat    #0, #0
            rof

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head      mov    #6, p_head
            mov    <p_head, <p_fork
p_fork      spl    @0, p_step
            mov    p_bomb, <p_fork
            jmz    p_head, p_head
p_bomb      dat    <p_ring, <2*p_ring

            for    51
            dat    #0, #0
            rof

; Double-bombing stone
; Throws a bomb, and a second through the first, while its DJN lays a trail.
s_first_    spl    0, <-s_mark
s_loop      add    #s_step, s_aim
            mov    s_bomb, @s_aim
s_aim       mov    s_bomb, @s_first
            djn    s_loop, <s_trail
s_bomb      dat    <1, #s_hop

            end    e_first
