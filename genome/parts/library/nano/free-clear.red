;name SPL-fed scatter
;role engine
;strategy A SPL feeds a loop of three MOVs, which all wipe through far cells.
;assert !ICWS88 && MAXLENGTH <= 10

row     equ 20 ; 1-CORESIZE/2..CORESIZE/2
mark    equ 30 ; MAXLENGTH..CORESIZE-MAXLENGTH
from1   equ 40 ; 0..CORESIZE-1
to1     equ 35 ; 0..CORESIZE-1
from2   equ 50 ; 0..CORESIZE-1
to2     equ 60 ; 0..CORESIZE-1
from3   equ 10 ; 0..CORESIZE-1
to3     equ 15 ; 0..CORESIZE-1
trail   equ 25 ; 0..CORESIZE-1
back    equ 2  ; 2..3

        spl    #row, <mark              ; modes # <>{}
        mov.i  >from1, {to1             ; modes <>{} <{<{>}
        mov.i  >from2, <to2             ; modes <>{} <{<{>}
        mov.i  >from3, {to3             ; modes <>{} <{<{>}
        djn.f  -back, <trail            ; modes $ <{
