;name Wide-stepping oneshot
; technique: oneshot scanner
;role scanner
;strategy Compares pairs of cells all round the core, and clears it from the first thing that it sees.
;assert !ICWS88

hop     equ 0 ; 3..MAXLENGTH/8+12 ; between the two cells of a comparison
step    equ 0 ; 1-CORESIZE/2..CORESIZE/2
trail   equ 0 ; 2..4*MAXLENGTH
;assert steps(step, -hop-8, 14) > CORESIZE/(hop+40)

scan    add.f  stride, gate
gate    sne.i  hop, 0                   ; modes $$$}> $$}>
        djn.f  scan, <-trail            ; modes $ <<<{ opcodes djn.f djn.f djn.f djn.b djn.a
;insert check second-look none
stride  spl    #step, step              ; modes # $$<>{}
;insert clear clear
