;name Wiping payload
;role payload
;strategy The first line wipes a row through its own pointer, and the second scatters.
;assert !ICWS88

row     equ 600  ; MAXLENGTH..CORESIZE-MAXLENGTH
from    equ 4400 ; MAXLENGTH..CORESIZE-MAXLENGTH
to      equ 7000 ; MAXLENGTH..CORESIZE-MAXLENGTH

        mov.i  >row, {0                 ; modes <>} {
        mov.i  >from, {to               ; modes <>} {<
