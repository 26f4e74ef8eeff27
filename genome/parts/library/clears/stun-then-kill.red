;name Stunning clear
;role clear
;weight 30
;strategy Wipes the core with SPLs. When the trail of its DJN comes round and
;strategy decrements the DJN itself, the pointer there moves on to a DAT.
;assert !ICWS88

width   equ 2   ; 2..3
trail1  equ 30  ; MAXLENGTH..CORESIZE/2
trail2  equ 30  ; MAXLENGTH..CORESIZE/2

wipe    mov.i  @loop, >gate
        for    width-1
        mov.i  @loop, >gate
        rof
loop    djn.f  wipe, {stun
        dat    #-trail2, stun-gate+2
stun    spl    #-trail1, stun-gate+2
