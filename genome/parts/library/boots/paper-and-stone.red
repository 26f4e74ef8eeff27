;name Paper and stone
; technique: paper and stone
;role engine
;weight 2+18*(MAXLENGTH >= 50)
;strategy One set of parallel processes copies both away, and then starts both.
;use paper paper
;use stone stone
;assert stone_LENGTH <= count
;assert !ICWS88 && MAXPROCESSES > 16

count   equ paper_LENGTH
paperAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
stoneAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
extra   equ 0 ; 0..2, 1..2 ; how many more sets of processes the stone gets
;assert apart(paperAway, stoneAway) > MAXLENGTH

;insert fork processes
;freeze
        mov.i  <toStone, {toStone
        mov.i  <toPaper, {toPaper
toStone spl    stoneAway, stone_FIRST+count
        for    extra
        spl    *toStone
        rof
toPaper jmp    paperAway, paper_FIRST+count
;thaw
