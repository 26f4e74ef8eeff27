;name Paper started twice
;role engine
;weight 20-14*(MAXLENGTH >= 50)
;strategy Parallel processes start one copy far away, and then the original.
;use paper paper imp-paper
;assert !ICWS88

count   equ paper_LENGTH
away    equ 4000 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH

;insert fork processes
;freeze
        mov.i  <boot, {boot
boot    spl    away, paper_FIRST+count
;thaw
;insert paper
