;name Blur scanner
; technique: blur scanner
;role scanner
;weight 2+18*(MAXLENGTH >= 50)
;strategy Lays one more SPL in every round, and moves that carpet to whatever the scan sees. After a
;strategy set time it clears the core. A carpet that reaches its own pointer is sent elsewhere.
;assert !ICWS88

grid    equ 0 ; 2, 4, 5, 8, 10, 10
step    equ 0 ; spread(grid)
hop     equ 0 ; 3..12 ; between the two cells of a comparison
gap     equ 0 ; 0..4
far     equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH ; where the first carpet begins
slip    equ 0 ; 0..grid-1
; The scan must end before it sees the lines below its comparison.
most    equ 0 ; = min(CORESIZE/3, steps(step, 1-slip, 6-slip)+(steps(step, 1-slip, 6-slip) == 0)*CORESIZE)
time    equ 0 ; most/2..most-1
;assert most > CORESIZE/16

gate    dat    0, far
;freeze
        for    gap
        dat    0, 0
        rof
;thaw
lay     mov.i  stride, >gate
        add.f  stride, look
look    seq.i  slip+hop, slip
        mov.b  look, gate
        djn.b  lay, #time
stride  spl    #step, step
;insert clear gate-clear
        end    lay
