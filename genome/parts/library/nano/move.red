;name MOV
; technique: one line of a core clear
;role fed-move
;weight 5
; Its holder has a SPL at feed, and a far pointer at feed+shared.
;assert !ICWS88 && MAXLENGTH <= 10

close   equ 0 ; 0, 0, 1 ; whether the source is in or beside the warrior
from    equ 0 ; close*-4..close*4+!close*(CORESIZE-1)
kind    equ 0 ; 0, 0, 0, 1, 2, 3 ; the pointer is the SPL (0), the shared cell (1), near (2) or far (3)
to      equ 0 ; (kind == 2)*-5..(kind == 2)*4+(kind == 3)*(CORESIZE-1)

        for    kind == 0
        mov.i  >feed+from, {feed        ; modes <<>>{{}}$*@ {{{{}}<
        rof
        for    kind == 1
        mov.i  >feed+from, <feed+shared ; modes <<>>{{}}$*@ <<{{>}
        rof
        for    kind >= 2
        mov.i  >feed+from, {feed+to     ; modes <<>>{{}}$*@ <<{{>}
        rof
