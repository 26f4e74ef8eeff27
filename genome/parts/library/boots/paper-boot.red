;name Booted paper
; technique: boot with parallel processes
;role engine
;strategy Parallel processes copy a paper to one or two far places, and start each copy.
;use paper paper imp-paper
;assert !ICWS88 && MAXPROCESSES > 16

count   equ paper_LENGTH
copies  equ 0 ; 1..2
stays   equ 0 ; 0..1 ; whether the original runs too
away1   equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
away2   equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
;assert apart(away1, away2) > MAXLENGTH

;insert fork processes
;freeze
        for    copies > 1
        mov.i  <extra, {extra
extra   spl    away2, paper_FIRST+count
        rof
        mov.i  <boot, {boot
        for    stays
boot    spl    away1, paper_FIRST+count
        rof
        for    !stays
boot    jmp    away1, paper_FIRST+count
        rof
;thaw
;insert paper
