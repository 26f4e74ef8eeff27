;name MOV
; technique: one line of quick bombing
;role far-move
;weight 2
;assert !ICWS88

from    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
to      equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH

        mov.i  <from, to                ; modes <>{} $$$$<>{}
