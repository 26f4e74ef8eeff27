;name SPL-fed clear
;role engine
;weight 30
;strategy A SPL feeds a loop of MOVs, which wipe through far cells and through its own pointer.
;assert !ICWS88 && MAXLENGTH <= 10

row     equ 20 ; 1-CORESIZE/2..CORESIZE/2
mark    equ 30 ; MAXLENGTH..CORESIZE-MAXLENGTH
from1   equ 40 ; 0..CORESIZE-1
from2   equ 50 ; 0..CORESIZE-1
to2     equ 60 ; 0..CORESIZE-1
from3   equ 10 ; 0..CORESIZE-1
to3     equ 15 ; 0..CORESIZE-1
trail   equ 25 ; 0..CORESIZE-1
long    equ 1  ; 0..1

feed    spl    #row, <mark              ; modes # <>{}
        mov.i  >from1, {feed            ; modes <>{} {{{}<
        mov.i  >from2, <to2             ; modes <>{} <{<{>}
        for    long
        mov.i  >from3, {to3             ; modes <>{} <{<{>}
        rof
        djn.f  -2, <trail               ; modes $ <{
