;name Oneshot scanner with a gate
;role engine
;strategy Compares pairs of cells until it sees something, and then clears the core from there.
;strategy The pointer lies apart from the code, where it also stops imps.
;assert MAXLENGTH >= 16

hop     equ 8    ; 4..MAXLENGTH/8+12 ; between the two cells of a comparison
step    equ 1412 ; 1-CORESIZE/2..CORESIZE/2
gap     equ 3    ; 1..5
trail   equ 3000 ; -4*MAXLENGTH..-MAXLENGTH
;assert steps(step, -hop-4, 14+gap) > CORESIZE/(hop+40)

gate    dat    step+hop, step
;freeze
        for    gap
        dat    0, 0
        rof
;thaw
scan    add.f  stride, gate
look    sne.i  *gate, @gate
        djn.f  scan, <trail
stride  spl    #step, step
;insert clear clear
        end    look
