;name Switcher
; technique: P-space switch on loss
;role engine
;weight 30+30*(MAXPROCESSES <= 16)
;strategy Holds two strategies, and counts its losses in P-space. After so many it turns to the other one.
;use first engine
;use second engine
;assert USEPSPACE

cell    equ 0 ; 1..PSPACESIZE-1
chances1 equ 0 ; 1, 1, 1, 2, 3 ; the losses that the first strategy is allowed
chances2 equ 0 ; 1, 1, 1, 2, 3
ties    equ 0 ; 0..1 ; whether a tie counts as a loss

;freeze
result  ldp.ab #0, #0                   ; 0 after a loss, 1 after a win, 2 after a tie
        ldp.a  #cell, losses
        for    ties
        mod.ab #2, result
        rof
        sne.ab #0, result
        add.a  #1, losses
        mod.a  #chances1+chances2, losses ; which also mends a count that the enemy has changed
losses  stp.ab #0, #cell
        slt.ab losses, #chances1
        jmp    second_START
        jmp    first_START
;thaw
