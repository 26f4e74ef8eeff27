;name JMP/ADD launch
; technique: JMP/ADD imp launch
;role spiral-launch
;strategy Parallel processes take turns to jump, and to move the jump one imp step on.
;assert !ICWS88

count   equ 0 ; points+1..8

;insert fork processes
;freeze
        spl    2
launch  jmp    spiral
        add.a  #ring, launch
        dat    0, 0
;thaw
