;name Checking paper
; technique: paper with parallel processes and a checksum
;role paper
;weight 30
;strategy Parallel processes copy it, start the copy and bomb the cells above that. They go round
;strategy again only if none of them is missing, so a damaged copy dies.
;assert ICWS88

step    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
beside  equ 0 ; 0..2 ; bombs above the new copy
far     equ 0 ; 0..2 ; rows of bombs elsewhere
row     equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
ring    equ 0 ; = inverse(3) ; the step of a three-point imp
;assert beside+far >= 1 && beside+far <= 3

;freeze
head    mov    #LENGTH, head
        mov    <head, <fork
fork    spl    @0, step
;thaw
        for    beside
        mov    bomb, <fork
        rof
i       for    far
        mov    bomb, <i*row
        rof
        jmz    head, head
bomb    dat    <ring, <2*ring
