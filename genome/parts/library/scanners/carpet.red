;name Carpet scanner
; technique: CMP scanner with a SPL carpet
;role scanner
;weight 3
;strategy Looks at four cells in five turns, and lays a carpet of SPLs on what it sees.
;strategy After a set number of carpets it clears the core.
;assert !ICWS88

hop     equ 0 ; 4..14 ; between the two cells of a comparison
step    equ 0 ; spread(1), spread(2), spread(4), spread(5)
lead    equ 0 ; 3..8 ; how far above the higher cell the carpet begins
rounds  equ 0 ; (hop+lead)/2..(hop+lead)/2+4
carpets equ 0 ; CORESIZE/200..CORESIZE/16
trail   equ 0 ; 4..CORESIZE/8

gate    dat    0, 0
scan    add.f  stride, look
look    sne.i  step-hop, step
        add.f  stride, look
        sne.i  *look, @look
        djn.f  scan, <gate-trail
        mov.b  look, gate
        add.ab #lead, gate
        slt.ab #LENGTH+2*rounds, gate
        jmp    scan                     ; it saw itself
        mov.ab #rounds, again
lay     mov.i  stride, <gate
        mov.i  stride, <gate
again   djn.b  lay, #0
        djn.b  scan, #carpets
stride  spl    #step, step
;insert clear clear
        end    look
