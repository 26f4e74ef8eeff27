;name Stunning clear
; technique: SPL/DAT core clear
;role clear
;weight 40
;strategy Wipes the core with SPLs. When the trail of its DJN comes round and
;strategy decrements the DJN itself, the pointer there moves on to a DAT.
;assert !ICWS88

width   equ 0 ; 1, 2, 2, 2, 3
trail1  equ 0 ; MAXLENGTH..CORESIZE/2
trail2  equ 0 ; MAXLENGTH..CORESIZE/2
skip1   equ 0 ; 1..6 ; a bomb that lands on the pointer sends it this far past the code
skip2   equ 0 ; 1..6

wipe    mov.i  @loop, >gate
        for    width-1
        mov.i  @loop, >gate
        rof
loop    djn.f  wipe, {stun              ; modes $ { opcodes djn.f djn.f djn.b
        dat    #-trail2, stun-gate+skip2 ; modes #$<>{} $<>{}
stun    spl    #-trail1, stun-gate+skip1 ; modes # $$<>{}
