;name Scanner in place
; technique: scanner
;role engine
;weight 40-20*(MAXLENGTH >= 50)
;use scanner scanner

begin   equ 0 ; MAXLENGTH..4*MAXLENGTH, MAXLENGTH..min(20*MAXLENGTH, CORESIZE/2) by 5 ; how far ahead the scan begins

;insert scanner
        end    scanner_START
