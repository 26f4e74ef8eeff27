;name Booted scanner
; technique: boot and decoy
;role engine
;weight 20
;strategy Copies a scanner to behind this code, which stays as a decoy. The scan begins beyond it.
;use scanner scanner
;assert !ICWS88 && MAXLENGTH >= 50
;assert scanner_LENGTH <= 20

back    equ 0 ; 2*MAXLENGTH..CORESIZE/4
begin   equ back+MAXLENGTH+20

;freeze
        for    scanner_LENGTH
        mov.i  <boot, {boot
        rof
        jmp    boot-back+scanner_START-scanner_FIRST
boot    dat    scanner_LENGTH-back, scanner_FIRST+scanner_LENGTH
;thaw
