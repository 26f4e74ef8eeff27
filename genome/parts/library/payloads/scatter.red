;name Scattering payload
;role payload
;strategy Each line changes one far cell, and copies through another into the cells beside it.
;assert !ICWS88

from1   equ 600  ; MAXLENGTH..CORESIZE-MAXLENGTH
to1     equ 1900 ; MAXLENGTH..CORESIZE-MAXLENGTH
from2   equ 4400 ; MAXLENGTH..CORESIZE-MAXLENGTH
to2     equ 7000 ; MAXLENGTH..CORESIZE-MAXLENGTH

        mov.i  >from1, {to1             ; modes <>}> {<
        mov.i  >from2, {to2             ; modes <>}> {<
