;name Opening MOVs
; technique: quick bombing
;role opening
;weight 20-16*(CORESIZE > 60*MAXLENGTH)
;strategy A few lines that run once, and strike before the enemy has moved or multiplied.
;assert !ICWS88

;insert move1 far-move
;insert move2 far-move none
;insert move3 far-move none
;insert move4 far-move none
;insert move5 far-move none
;insert move6 far-move none
;insert move7 far-move none
;insert move8 far-move none
;insert move9 far-move none
;insert move10 far-move none
