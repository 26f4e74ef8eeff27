;name Silk
; technique: silk paper
;role paper
;weight 40
;strategy Each silk stage starts a copy before it is written, and each copy lays rows of bombs.
;assert !ICWS88

stages  equ 0 ; 1, 1, 2, 2, 3
ending  equ 0 ; 0..2*(stages < 3), (stages < 3)..2*(stages < 3), 2*(stages < 3) ; 1 goes back to the last stage, and 2 makes one more copy backwards
rows    equ 0 ; 1..min(3, 7-2*stages-ending)
step1   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
step3   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
step4   equ 0 ; 8..CORESIZE-8, 8..CORESIZE/30, 8..CORESIZE/30 ; a short one makes the copies creep
past    equ 0 ; 0, ending == 1 ; whether the first row lies just past each copy
row1    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
row2    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
row3    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
trail   equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
ring    equ 0 ; = inverse(3) ; the step of a three-point imp
harms   equ 0 ; 0, 1 ; whether the bomb's decrements aim at imp rings, or at its neighbours
reach   equ 0 ; = harms*ring+!harms
processes equ 2*stages+rows+ending+1

;freeze
        for    stages > 2
outer   spl    @0, >step1               ; modes @ <>{}
        mov.i  }outer, >outer
        rof
        for    stages > 1
middle  spl    @0, >step2               ; modes @ <>{}
        mov.i  }middle, >middle
        rof
last    spl    @0, >step3               ; modes @ <>{}
        mov.i  }last, >last
;thaw
        for    past
        mov.i  bomb, >last
        rof
        for    !past
        mov.i  bomb, >row1              ; modes $ <>{}
        rof
        for    rows > 1
        mov.i  bomb, >row2              ; modes $ <>{}
        rof
        for    rows > 2
        mov.i  bomb, >row3              ; modes $ <>{}
        rof
        for    ending == 1
        jmp    last, {last              ; winds the source back
        rof
        for    ending == 2
;freeze
        mov.i  {last, {tail
;thaw
tail    djn.f  step4, <trail            ; modes $ <>{} opcodes djn.f djn.f jmp
        rof
bomb    dat    <reach, <2*reach         ; modes <<>{} <<>{}
