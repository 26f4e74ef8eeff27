;redcode
;name Bred paper 1
;author evolve
;strategy Booted paper (Checking paper)
;assert CORESIZE == 8000

; Booted paper
e_count equ    8
e_away  equ    3436

; Checking paper
p_step equ    4110
p_row  equ    1257
p_ring equ    2667                       ; the step of a three-point imp

; Parallel processes
f_mark equ    3502

; Booted paper
; Parallel processes copy a paper far away, and start the copy.
; Parallel processes
; Makes processes that run each line together.
e_first spl    1, <2*f_mark
        spl    1, <3*f_mark
        spl    1, <4*f_mark
        mov    <e_from, <e_boot
e_boot  spl    @0, e_away
e_from  jmp    p_head, p_head+e_count

; Checking paper
; Parallel processes copy it, start the copy and bomb the cells above that. They go round
; again only if none of them is missing, so a damaged copy dies.
p_head  mov    #8, p_head
        mov    <p_head, <p_fork
p_fork  spl    @0, p_step
        mov    p_bomb, <p_fork
        mov    p_bomb, <1*p_row
        mov    p_bomb, <2*p_row
        jmz    p_head, p_head
p_bomb  dat    <p_ring, <2*p_ring

        end    e_first
