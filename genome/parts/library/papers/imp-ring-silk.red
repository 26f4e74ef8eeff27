;name Imp-ring silk
;role imp-paper
;weight 2
;strategy The copies lie one imp step apart, so the imps that end them join into rings.
;assert !ICWS88

ring    equ 267 ; = inverse(3) ; the imp's step
slip    equ 1   ; 0..2
label   equ 40  ; 1..CORESIZE-1
mark    equ 300 ; MAXLENGTH..CORESIZE-MAXLENGTH
processes equ 4
;assert ring > 0

head    spl    @0, <ring+slip
        mov.i  }head, >head
        spl    imp+2*ring-1, }mark
imp     mov.i  #label, ring
