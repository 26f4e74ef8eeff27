;name SPL-fed clear with a shared pointer
;role engine
;weight 20
;strategy A SPL feeds a loop that wipes two rows: one through the SPL, one through a far cell.
;assert MAXLENGTH <= 10

row     equ 20 ; 1-CORESIZE/2..CORESIZE/2
far     equ 30 ; MAXLENGTH..CORESIZE-MAXLENGTH
from1   equ 40 ; 0..CORESIZE-1
from2   equ 50 ; 0..CORESIZE-1
from3   equ 10 ; 0..CORESIZE-1
long    equ 1  ; 0..1

feed    spl    #row, <feed+far          ; modes # <<>
        for    long
        mov.i  >from3, {feed            ; modes <>{} {
        rof
        mov.i  <from1, {feed            ; modes <>{} {
        mov.i  }from2, <feed+far        ; modes <>{} <
        djn.f  -2, <feed+far
