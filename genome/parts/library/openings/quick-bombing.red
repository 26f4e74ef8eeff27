;name Quick bombing run
;role opening
;weight 80-50*(MAXLENGTH >= 50)
;strategy Each line decrements one cell and overwrites another, before the enemy has moved far.
;assert MAXLENGTH > 10 && CORESIZE <= 60*MAXLENGTH && ROOM >= 2
;assert !ICWS88

most    equ 12  ; = min(ROOM, 12)
shots   equ 8   ; most, most, most, most/2..most
hit     equ 40  ; MAXLENGTH..CORESIZE-MAXLENGTH ; the first cell overwritten
hitStep equ 45  ; 1-CORESIZE/2..CORESIZE/2
nick    equ 420 ; MAXLENGTH..CORESIZE-MAXLENGTH ; the first cell decremented
nickStep equ 45 ; 1-CORESIZE/2..CORESIZE/2
; No shot may fall on this warrior, or close to another.
;assert steps(hitStep, -MAXLENGTH*3/4, MAXLENGTH*3/4) > shots && steps(hitStep, -hit-MAXLENGTH, MAXLENGTH-hit+5) > shots
;assert steps(nickStep, -MAXLENGTH*3/4, MAXLENGTH*3/4) > shots && steps(nickStep, -nick-MAXLENGTH, MAXLENGTH-nick+5) > shots

i       for    shots
        mov.i  {FIRST+nick+i*nickStep, FIRST+hit+i*hitStep
        rof
