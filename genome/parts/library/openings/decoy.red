;name Decoy
;role opening
;weight 6
;strategy Fills the spare lines with cells that all differ, for scanners to waste their time on.
;assert !ICWS88 && MAXLENGTH >= 50 && ROOM > 20

lines   equ 60 ; ROOM-1, ROOM/2..ROOM-1

;freeze
        jmp    NEXT
i       for    lines
        spl    #i, i
        rof
;thaw
