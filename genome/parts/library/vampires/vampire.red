;name Vampire
; technique: vampire
;role engine
;weight 2
;strategy Drops jumps that lead the enemy into a pit. There its processes multiply
;strategy and wipe the core, and last of all the pit itself.
;assert !ICWS88 && MAXLENGTH >= 12

step    equ 0 ; spread(5) ; so that no fang falls on the four lines to either side of the first
pointer equ 0 ; 2..5, 7..9 ; a fang falls on 6

strides spl    #-step, step
bite    add.f  strides, fang
        mov.i  fang, @fang
        jmp    bite
fang    jmp    pit, 0
pit     mov.i  blank, <strides-pointer
        spl    pit
        jmp    pit
blank   dat    0, 0
