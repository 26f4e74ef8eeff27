;name Carpet scanner
; technique: CMP scanner with a SPL carpet
;role engine
;strategy Compares pairs of cells, and lays a carpet of SPLs over any pair that differs. After a
;strategy set number of carpets it clears the core.
;assert ICWS88

hop     equ 0 ; 8..20 ; between the two cells of a comparison
step    equ 0 ; 2*hop..5*hop
lead    equ 0 ; 1..6 ; how far the carpet reaches past each cell
carpets equ 0 ; CORESIZE/400..CORESIZE/16
trail   equ 0 ; 20..CORESIZE/4

gate    dat    #0, #0
scan    add    stride, look
look    cmp    2*step-hop, 2*step
        jmp    found
        djn    scan, <-trail
found   mov    look, gate
        add    #look-gate+lead, gate
        slt    #LENGTH+hop+2*lead, gate
        jmp    scan                     ; it saw itself
        mov    #hop+2*lead, again
lay     mov    stun, <gate
again   djn    lay, #0
        djn    scan, #carpets
stun    spl    0, <gate-trail
        mov    stride, <gate-1
stride  dat    <step, <step
        end    look
