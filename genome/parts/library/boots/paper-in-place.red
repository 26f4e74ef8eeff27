;name Paper in place
;role engine
;strategy Parallel processes run straight into it.
;use paper paper imp-paper clearing-paper
;assert MAXLENGTH < 50

count   equ paper_processes

;insert fork processes
;insert paper
