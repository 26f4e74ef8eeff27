;name Wide-stepping oneshot
;role scanner
;weight 10-7*(MAXLENGTH >= 50)
;strategy Compares pairs of cells all round the core, and clears it from the first thing that it sees.
;assert !ICWS88

hop     equ 8    ; 4..MAXLENGTH/8+12 ; between the two cells of a comparison
step    equ 1412 ; 1-CORESIZE/2..CORESIZE/2
trail   equ 3000 ; 2..4*MAXLENGTH
;assert steps(step, -hop-8, 14) > CORESIZE/(hop+40)

scan    add.f  stride, gate
gate    sne.i  step+hop, }step
        djn.f  scan, <-trail
stride  spl    #step, step
;insert clear clear
        end    gate
