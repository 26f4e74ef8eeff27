;name Paper started twice
;role engine
;strategy Parallel processes start one copy far away, and then the original.
;use paper paper
;assert ICWS88

count   equ paper_LENGTH
away    equ 4000 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH

;insert fork processes
;freeze
        mov    <from, <boot
boot    spl    @0, away
from    jmp    paper_FIRST, paper_FIRST+count
;thaw
