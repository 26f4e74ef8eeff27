;name Scanner in place
;role engine
;weight 30-15*(MAXLENGTH >= 50)
;use scanner scanner

begin   equ 150 ; MAXLENGTH..4*MAXLENGTH ; how far ahead the scan begins

;insert scanner
        end    scanner_START
