;name Oneshot
;role scanner
;weight 20
;strategy Compares pairs of cells until it sees something, and then clears the core from there.
;assert !ICWS88

hop     equ 8    ; 4..16 ; between the two cells of a comparison
step    equ 20   ; 2*hop-3..2*hop+8, 3*hop..4*hop
trail   equ 3000 ; 2..4*MAXLENGTH

scan    add.f  stride, gate
gate    sne.i  begin+hop, }begin
        djn.f  scan, <-trail
stride  spl    #step, step
;insert clear clear
        end    gate
