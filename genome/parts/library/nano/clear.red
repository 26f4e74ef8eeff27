;name SPL-fed clear
; technique: SPL/MOV/DJN core clear
;role engine
;strategy A SPL feeds one to three MOVs, and a jump that goes back to any of them.
;assert !ICWS88 && MAXLENGTH <= 10

row     equ 0 ; 1-CORESIZE/2..CORESIZE/2
shared  equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH ; a far cell that any line may use as its pointer
back    equ 0 ; 1, 2, 2, 2, 3
kind    equ 0 ; 0, 1, 2, 3, 3 ; the jump's pointer is the SPL (0), the shared cell (1), near (2) or far (3)
trail   equ 0 ; (kind == 2)*-5..(kind == 2)*4+(kind == 3)*(CORESIZE-1)

feed    spl    #row, <feed+shared       ; modes # <<>>{}
;insert move1 fed-move
;insert move2 fed-move none
;insert move3 fed-move none
        for    kind == 0
        djn.f  -back, feed              ; modes $ $$<{>} opcodes djn.f djn.f djn.a djn.b
        rof
        for    kind == 1
        djn.f  -back, <feed+shared      ; modes $ <<{{>} opcodes djn.f djn.f djn.f djn.f djn.a djn.b jmp
        rof
        for    kind >= 2
        djn.f  -back, <feed+trail       ; modes $ <<{{>} opcodes djn.f djn.f djn.f djn.f djn.a djn.b jmp
        rof
