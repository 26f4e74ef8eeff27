;name Two papers
; technique: boot with parallel processes
;role engine
;weight 2+8*(MAXLENGTH >= 50)
;strategy One set of parallel processes copies both away, and then starts both.
;use paper paper
;use second paper imp-paper
;assert second_LENGTH == count
;assert !ICWS88 && MAXPROCESSES > 16

count   equ paper_LENGTH
firstAway  equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
secondAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
;assert apart(firstAway, secondAway) > MAXLENGTH

;insert fork processes
;freeze
        mov.i  <toFirst, {toFirst
toFirst spl    firstAway, paper_FIRST+count
        mov.i  <toSecond, {toSecond
toSecond jmp   secondAway, second_FIRST+count
;thaw
