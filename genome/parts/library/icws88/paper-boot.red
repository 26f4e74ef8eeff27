;name Booted paper
; technique: boot with parallel processes
;role engine
;strategy Parallel processes copy a paper far away, and start the copy.
;use paper paper
;assert ICWS88

count   equ paper_LENGTH
stays   equ 0 ; 0, 1, 1 ; whether the original runs too
away    equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH

;insert fork processes
;freeze
        mov    <from, <boot
        for    stays
boot    spl    @0, away
        rof
        for    !stays
boot    jmp    @0, away
        rof
from    jmp    paper_FIRST, paper_FIRST+count
;thaw
