;name Stone and imps
; technique: stone and imp
;role engine
;weight 2+4*(MAXLENGTH >= 50)
;strategy One set of parallel processes copies both away, and then starts both.
;use stone stone
;use imps imp-launcher imp-paper
;assert stone_LENGTH <= count
;assert !ICWS88 && MAXPROCESSES > 16

count   equ 0 ; = max(stone_LENGTH, imps_LENGTH)
stoneAway equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
impsAway  equ 0 ; 3*MAXLENGTH..CORESIZE-3*MAXLENGTH
extra   equ 0 ; 0..3 ; how many more sets of processes the stone gets
;assert apart(stoneAway, impsAway) > MAXLENGTH

;insert fork processes
;freeze
        mov.i  <toStone, {toStone
        mov.i  <toImps, {toImps
toStone spl    stoneAway, stone_FIRST+count
        for    extra
        spl    *toStone
        rof
toImps  jmp    impsAway, imps_FIRST+count
;thaw
