;name Oneshot scanner
;role engine
;strategy Compares pairs of cells until it sees something, and then clears the core from there.
;assert MAXLENGTH >= 12

hop     equ 8    ; 4..MAXLENGTH/8+12 ; between the two cells of a comparison
step    equ 1412 ; 1-CORESIZE/2..CORESIZE/2
trail   equ 3000 ; -4*MAXLENGTH..-MAXLENGTH
;assert steps(step, -hop-8, 14) > CORESIZE/(hop+40)

scan    add.f  stride, gate
gate    sne.i  step+hop, }step
        djn.f  scan, <trail
stride  spl    #step, step
;insert clear clear
        end    gate
