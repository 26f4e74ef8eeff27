;name Second look
; technique: telling a bomb from code
;role second-look
;strategy A bomb lies alone, so the scan goes on unless the next pair of cells differs too.
; Its holder compares the two cells that gate points to, in a loop that begins at scan.
;assert !ICWS88

trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH

        sne.i  {gate, <gate
        djn.f  scan, <trail             ; modes $ <{ opcodes djn.f jmp
