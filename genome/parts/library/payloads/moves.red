;name Payload of two MOVs
; technique: a paper's bombing lines
;role payload
;weight 20
;strategy Two MOVs with any modes, which write through a near or a far pointer.
;assert !ICWS88

from1   equ 0 ; 1..CORESIZE-1
from2   equ 0 ; 1..CORESIZE-1
close   equ 0 ; 0, 0, 0, 0, 0, 1 ; whether the first pointer is one of these two lines
to1     equ 0 ; close+!close*MAXLENGTH..close+!close*(CORESIZE-MAXLENGTH)
to2     equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH

        mov.i  <from1, <to1             ; modes <>{}$# <>{}
        mov.i  <from2, <to2             ; modes <>{}$# <>{}
