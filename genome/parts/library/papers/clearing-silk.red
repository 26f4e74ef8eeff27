;name Silk with a closing clear
;role clearing-paper
;weight 15
;strategy Two silk stages of five lines each. The second copies a loop that wipes the core.
;assert !ICWS88

step1   equ 230 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 90  ; MAXLENGTH..CORESIZE-MAXLENGTH
trail   equ 350 ; MAXLENGTH..CORESIZE-MAXLENGTH
back    equ 2   ; 1..2
processes equ 5

;freeze
head    spl    @0, >step1
        mov.i  }head, >head
middle  spl    @0, >step2
        mov.i  }middle, >middle
;thaw
;insert attack payload
        djn.f  -back, <trail
