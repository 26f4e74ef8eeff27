;name Paper started twice
;role engine
;weight 120-114*(MAXLENGTH >= 50)
;strategy Parallel processes start one copy far away, and then the original.
;use paper paper imp-paper
;assert !ICWS88 && MAXPROCESSES > 16

count   equ paper_LENGTH
half    equ 4009 ; = CORESIZE/2+count+1
slack   equ 0    ; 0, 0, CORESIZE/2-3*MAXLENGTH ; 0 makes the copy a mirror image, half the core away
away    equ 4009 ; half-slack..half+slack

;insert fork processes
;freeze
        mov.i  <boot, {boot
boot    spl    away, paper_FIRST+count
;thaw
;insert paper
