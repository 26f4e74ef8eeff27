;name Returning silk
;role paper
;weight 150-135*(MAXLENGTH >= 50)
;strategy A silk stage sends out a copy. Then a loop copies itself and lays two rows of
;strategy bombs, again and again, winding its source pointer back each time.
;assert !ICWS88

step1   equ 1801 ; MAXLENGTH..CORESIZE-MAXLENGTH
step2   equ 3359 ; MAXLENGTH..CORESIZE-MAXLENGTH
row1    equ 900  ; MAXLENGTH..CORESIZE-MAXLENGTH
row2    equ 6100 ; MAXLENGTH..CORESIZE-MAXLENGTH
ring    equ 2667 ; = inverse(3) ; the step of a three-point imp
silk    equ 1    ; 0, 0, MAXLENGTH >= 50, 1
past    equ 0    ; 0, 1, 1, 1 ; whether the first row lies just past each copy
processes equ 6+2*silk

;freeze
        for    silk
head    spl    @0, }step1
        mov.i  }head, >head
        rof
body    spl    step2, 0
        mov.i  >body, }body
;thaw
        for    past
        mov.i  bomb, }body
        rof
        for    !past
        mov.i  bomb, }row1
        rof
        mov.i  bomb, >row2
        jmp    body, <body
bomb    dat    <ring, <2*ring
