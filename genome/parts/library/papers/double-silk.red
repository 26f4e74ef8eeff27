;name Double silk
;role paper
;weight 20
;strategy Two silk stages start each copy before it is written. A last stage copies backwards.
;assert !ICWS88

step1   equ 1801 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 3359 ; MAXLENGTH..CORESIZE-MAXLENGTH
step3   equ 5107 ; MAXLENGTH..CORESIZE-MAXLENGTH
checks  equ 1    ; 0..1 ; whether the last stage tests its copy, or lays a trail
trail   equ 700  ; MAXLENGTH..CORESIZE-MAXLENGTH
processes equ 8

;freeze
head    spl    @0, >step1
        mov.i  }head, >head
middle  spl    @0, >step2
        mov.i  }middle, >middle
;thaw
;insert attack payload
;freeze
        mov.i  {middle, {tail
;thaw
        for    checks
tail    jmz.a  step3, *0                ; only into a copy that is whole
        rof
        for    !checks
tail    djn.f  step3, <trail
        rof
