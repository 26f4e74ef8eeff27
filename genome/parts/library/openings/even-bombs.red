;name Evenly spaced bombs
; technique: quick bombing at one stride
;role opening
;weight 60-57*(CORESIZE > 60*MAXLENGTH)
;strategy Each line bombs one far cell and changes another, before the enemy has moved. No two are close.
;assert !ICWS88 && MAXLENGTH > 10 && ROOM >= 2

most    equ min(ROOM, 14)
lines   equ 0 ; max(most-2, 2)..most, most, most
field   equ CORESIZE-2*MAXLENGTH
mixed   equ 0 ; 0..1 ; whether the changed cells lie between the bombs, or beyond them
gait    equ 0 ; min(MAXLENGTH/3, field/2/lines)..min(3*MAXLENGTH, field/2/lines) ; between two cells that are hit
first   equ 0 ; MAXLENGTH..MAXLENGTH+field-2*lines*gait
way     equ 0 ; 1, -1
pace    equ 0 ; = way*gait*(1+mixed)
near    equ 0 ; = way*first
beside  equ 0 ; = way*(first+gait*(mixed+!mixed*lines))

i       for    lines
        mov.i  {FIRST+beside+(i-1)*pace, FIRST+near+(i-1)*pace
        rof
