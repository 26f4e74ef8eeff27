;name Looping silk
; technique: silk paper that ends in a core clear
;role paper
;weight 10+30*(MAXLENGTH < 50)
;strategy Silk stages start each copy before it is written. Each copy then stays, and wipes through pointers of its own.
;assert !ICWS88

stages  equ 0 ; 1, 2, 2
wipes   equ 0 ; 1..3
step1   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
back    equ 0 ; 1..wipes, wipes
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
from1   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
from2   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
from3   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
close   equ 0 ; 0, 0, 1 ; whether the first pointer is in the paper
to1     equ 0 ; close*-2+!close*MAXLENGTH..close*wipes+!close*(CORESIZE-MAXLENGTH)
to2     equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
to3     equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
processes equ 2*stages+wipes+1

;freeze
        for    stages > 1
outer   spl    @0, >step1               ; modes @ <>{}
        mov.i  }outer, >outer
        rof
last    spl    @0, >step2               ; modes @ <>{}
        mov.i  }last, >last
;thaw
        mov.i  >from1, {to1             ; modes <>{} <>{}
        for    wipes > 1
        mov.i  >from2, {to2             ; modes <>{} <>{}
        rof
        for    wipes > 2
        mov.i  >from3, {to3             ; modes <>{} <>{}
        rof
        djn.f  -back, <trail            ; modes $ <<{>} opcodes djn.f djn.f jmp
