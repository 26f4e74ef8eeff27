;redcode
;name Bred paper 2
;author evolve
;strategy Paper started twice (Checking paper)
;assert CORESIZE == 8000

; Paper started twice
e_count equ    9
e_away  equ    5384

; Checking paper
p_step equ    1771
p_ring equ    2667                       ; the step of a three-point imp

; Parallel processes
f_mark equ    7716

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head    mov    #9, p_head
          mov    <p_head, <p_fork
p_fork    spl    @0, p_step
          mov    p_bomb, <p_fork
          mov    p_bomb, <784               ; changed by evolution
          mov    p_breaker, <p_fork
          jmz    p_head, p_head
p_bomb    dat    <p_ring, <2*p_ring
p_breaker mov    0, <1

          for    84
          dat    #0, #0
          rof

; Paper started twice
; Parallel processes start one copy far away, and then the original.
; Parallel processes
; Makes processes that run each line together.
e_first   spl    1, <f_mark
          mov    -1, 0
          mov    -1, 0
          mov    -1, 0                      ; the first process makes this a SPL for the rest
          mov    <e_from, <e_boot
e_boot    spl    @0, e_away
e_from    jmp    p_head, p_head+e_count

          end    e_first
