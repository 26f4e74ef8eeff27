;name Decoy
; technique: decoy
;role opening
;weight 6
;strategy Fills the spare lines with cells that all differ, for scanners to waste their time on.
;assert !ICWS88
;assert MAXLENGTH >= 50
;assert ROOM > 20

lines   equ 0 ; ROOM-1, ROOM/2..ROOM-1

;freeze
        jmp    NEXT
i       for    lines
        spl    #i, i
        rof
;thaw
