;name SPL-fed clear with a shared pointer
;role engine
;weight 40
;strategy A SPL feeds a loop that wipes two rows: one through the SPL, one through a far cell.
;assert !ICWS88 && MAXLENGTH <= 10

row     equ 20 ; 1-CORESIZE/2..CORESIZE/2
far     equ 30 ; MAXLENGTH..CORESIZE-MAXLENGTH
from1   equ 40 ; 0..CORESIZE-1
chained equ 1  ; 0..1 ; whether the last MOV reads through the line above
from2   equ 50 ; chained*(CORESIZE-1)..CORESIZE-1
from3   equ 10 ; 0..CORESIZE-1
shared  equ 1  ; 0..1 ; whether the DJN uses the far cell too
trail   equ 25 ; shared*far..shared*far+!shared*(CORESIZE-1)
long    equ 1  ; 0..1

feed    spl    #row, <feed+far          ; modes # <<<>
        for    long
        mov.i  >from3, {feed            ; modes <>{} {
        rof
        mov.i  <from1, {feed            ; modes <>{} {
        mov.i  }from2, <feed+far        ; modes <>{}} <
        djn.f  -2, <feed+trail
