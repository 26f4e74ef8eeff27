;name Paper and stone
;role engine
;weight 40
;strategy One set of parallel processes copies both away, and then starts both.
;use paper paper
;use stone stone
;assert stone_LENGTH <= count

count   equ paper_LENGTH
paperAway equ 2000 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
stoneAway equ 5000 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
;assert apart(paperAway, stoneAway) > MAXLENGTH

;insert fork processes
;freeze
        mov.i  <toStone, {toStone
        mov.i  <toPaper, {toPaper
toStone spl    stoneAway, stone_FIRST+count
toPaper jmp    paperAway, paper_FIRST+count
;thaw
