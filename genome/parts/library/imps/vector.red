;name Vector launch
; technique: vector imp launch
;role spiral-launch
;strategy Each parallel process jumps through the next line of a table, one imp step further.
;assert !ICWS88

count   equ 0 ; points+1..8

;insert fork processes
;freeze
        jmp    @table, }0
table
i       for    count
        dat    0, spiral+ring*(i-1)
        rof
;thaw
