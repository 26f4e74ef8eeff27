;name Decoy maker
; technique: decoy maker
;role opening
;weight 4
;strategy Marks three far cells a turn, so that scanners find those first.
;assert !ICWS88 && MAXLENGTH > 10

lines   equ 0 ; 2..4
decoy   equ 0 ; 2*MAXLENGTH..CORESIZE-2*MAXLENGTH

i       for    lines
        mov.i  <FIRST+decoy+3*i, {FIRST+decoy+3*i+2
        rof
