;name Short paper
;role engine
;weight 5
;strategy A SPL feeds a loop that copies the warrior away, and scatters beside it.
;assert !ICWS88 && MAXLENGTH <= 10

away    equ 30 ; MAXLENGTH..CORESIZE-MAXLENGTH
from1   equ 40 ; 0..CORESIZE-1
to1     equ 35 ; 0..CORESIZE-1
from2   equ 50 ; 0..CORESIZE-1
to2     equ 60 ; 0..CORESIZE-1
trail   equ 25 ; 0..CORESIZE-1

head    spl    #0, >away
        mov.i  }head, >head
        mov.i  <from1, <to1             ; modes <>{} <{
        mov.i  <from2, <to2             ; modes <>{} <{
        djn.f  }away, <trail            ; modes $}* <{
