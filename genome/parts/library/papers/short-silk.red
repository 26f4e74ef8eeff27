;name Short silk
;role paper
;strategy A silk stage starts a copy before it is written. A second stage copies backwards.
;assert !ICWS88

step1   equ 1801 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 3359 ; MAXLENGTH..CORESIZE-MAXLENGTH
trail   equ 700  ; MAXLENGTH..CORESIZE-MAXLENGTH
processes equ 6

;freeze
head    spl    @0, >step1
        mov.i  }head, >head
;thaw
;insert attack payload
;freeze
        mov.i  {head, {tail
;thaw
tail    djn.f  step2, <trail
