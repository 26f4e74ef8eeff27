;redcode-lp
;name Bred paper 1
;author evolve
;strategy Paper and its helpers (Looping paper, Looping paper)
;assert CORESIZE == 8000

; Paper and its helpers
e_helperGap equ    608

; Looping paper
p_step  equ    6388
p_shift equ    4605                       ; from one copy to the next
p_row   equ    6843
p_mark  equ    5298
p_label equ    2
p_lines equ    10

; Looping paper
h_step  equ    3713
h_shift equ    5458                       ; from one copy to the next
h_row   equ    7564
h_mark  equ    2543
h_label equ    3
h_lines equ    9

; Looping paper
; One process copies it line by line, and bombs as it goes. The process moves on to the
; copy, and leaves another behind if there is room for one.
p_head  mov.ab #p_lines, #0
        sub.ab #p_shift, p_tail
        mov.i  <p_head, <p_tail
        mov.i  <p_head, <p_tail
        mov.i  p_bomb, }1*p_row
        jmn.b  p_head+2, p_head
        spl    p_head, >p_mark
p_tail  jmz.b  @0, p_step                 ; only into a copy that is whole
p_bomb  dat    >p_label, <p_label

        for    85
        dat    0, 0
        rof

; Looping paper
; One process copies it line by line, and bombs as it goes. The process moves on to the
; copy, and leaves another behind if there is room for one.
h_head  mov.ab #h_lines, #0
        sub.ab #h_shift, h_tail
        mov.i  <h_head, <h_tail
        mov.i  h_bomb, >1*h_row
        mov.i  h_bomb, <2*h_row
        jmn.b  h_head+2, h_head
        spl    h_head, }h_mark
h_tail  jmz.b  @0, h_step                 ; only into a copy that is whole
h_bomb  dat    >h_label, <h_label

        for    66
        dat    0, 0
        rof

; Paper and its helpers
; With so few processes, each piece runs on one. Each is copied away and started in turn.
e_first mov.i  h_head+1-1, e_first+1*e_helperGap+1-1
        mov.i  h_head+2-1, e_first+1*e_helperGap+2-1
        mov.i  h_head+3-1, e_first+1*e_helperGap+3-1
        mov.i  h_head+4-1, e_first+1*e_helperGap+4-1
        mov.i  h_head+5-1, e_first+1*e_helperGap+5-1
        mov.i  h_head+6-1, e_first+1*e_helperGap+6-1
        mov.i  h_head+7-1, e_first+1*e_helperGap+7-1
        mov.i  h_head+8-1, e_first+1*e_helperGap+8-1
        mov.i  h_head+9-1, e_first+1*e_helperGap+9-1
        spl    e_first+1*e_helperGap
        mov.i  h_head+1-1, e_first+2*e_helperGap+1-1
        mov.i  h_head+2-1, e_first+2*e_helperGap+2-1
        mov.i  h_head+3-1, e_first+2*e_helperGap+3-1
        mov.i  h_head+4-1, e_first+2*e_helperGap+4-1
        mov.i  h_head+5-1, e_first+2*e_helperGap+5-1
        mov.i  h_head+6-1, e_first+2*e_helperGap+6-1
        mov.i  h_head+7-1, e_first+2*e_helperGap+7-1
        mov.i  h_head+8-1, e_first+2*e_helperGap+8-1
        mov.i  h_head+9-1, e_first+2*e_helperGap+9-1
        spl    e_first+2*e_helperGap
        mov.i  h_head+1-1, e_first+3*e_helperGap+1-1
        mov.i  h_head+2-1, e_first+3*e_helperGap+2-1
        mov.i  h_head+3-1, e_first+3*e_helperGap+3-1
        mov.i  h_head+4-1, e_first+3*e_helperGap+4-1
        mov.i  h_head+5-1, e_first+3*e_helperGap+5-1
        mov.i  h_head+6-1, e_first+3*e_helperGap+6-1
        mov.i  h_head+7-1, e_first+3*e_helperGap+7-1
        mov.i  h_head+8-1, e_first+3*e_helperGap+8-1
        mov.i  h_head+9-1, e_first+3*e_helperGap+9-1
        spl    e_first+3*e_helperGap
        jmp    p_head

        end    e_first
