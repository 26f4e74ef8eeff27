;name Paper in place
; technique: silk paper
;role engine
;strategy Parallel processes run straight into it.
;use paper paper imp-paper clearing-paper
;assert !ICWS88 && MAXPROCESSES > 16 && MAXLENGTH < 50

count   equ paper_processes

;insert fork processes
;insert paper
