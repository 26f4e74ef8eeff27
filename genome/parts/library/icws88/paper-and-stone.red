;name Paper and stone
; technique: paper and stone
;role engine
;weight 40
;strategy One set of parallel processes copies both away, and then starts both.
;use paper paper
;use stone stone
;assert ICWS88
;assert stone_LENGTH <= paper_LENGTH

count   equ paper_LENGTH
paperAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
stoneAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
extra   equ 0 ; 0..2 ; how many more sets of processes the stone gets
;assert apart(stoneAway, paperAway) > MAXLENGTH

;insert fork processes
;freeze
        mov    <fromStone, <toStone
        mov    <fromPaper, <toPaper
toStone spl    @0, stoneAway
        for    extra
        spl    @toStone
        rof
toPaper jmp    @0, paperAway
fromStone dat  #0, #stone_FIRST+count
fromPaper dat  #0, #paper_FIRST+count
;thaw
