;redcode-lp
;name Bred paper stone 1
;author evolve
;strategy Paper and its helpers (Looping paper, Lone copying stone)
;assert CORESIZE == 8000

; Paper and its helpers
e_helperGap equ    6001
e_paperGap  equ    4532

; Looping paper
p_step  equ    6626
p_shift equ    570                        ; from one copy to the next
p_row   equ    3678
p_mark  equ    3489
p_label equ    1
p_lines equ    10

; Lone copying stone
h_step1  equ    -3098
h_step2  equ    2342
h_first1 equ    2875
h_first2 equ    5935
h_trail  equ    1292

; Paper and its helpers
; With so few processes, each piece runs on one. Each is copied away and started in turn.
e_first   mov.i  h_throw+1-1, e_first+1*e_helperGap+1-1
          mov.i  h_throw+2-1, e_first+1*e_helperGap+2-1
          mov.i  h_throw+3-1, e_first+1*e_helperGap+3-1
          mov.i  h_throw+4-1, e_first+1*e_helperGap+4-1
          spl    e_first+1*e_helperGap
          mov.i  p_head+1-1, e_first+1*e_paperGap+1-1
          mov.i  p_head+2-1, e_first+1*e_paperGap+2-1
          mov.i  p_head+3-1, e_first+1*e_paperGap+3-1
          mov.i  p_head+4-1, e_first+1*e_paperGap+4-1
          mov.i  p_head+5-1, e_first+1*e_paperGap+5-1
          mov.i  p_head+6-1, e_first+1*e_paperGap+6-1
          mov.i  p_head+7-1, e_first+1*e_paperGap+7-1
          mov.i  p_head+8-1, e_first+1*e_paperGap+8-1
          mov.i  p_head+9-1, e_first+1*e_paperGap+9-1
          mov.i  p_head+10-1, e_first+1*e_paperGap+10-1
          spl    e_first+1*e_paperGap
          jmp    p_head

; Looping paper
; One process copies it line by line, and bombs as it goes. The process moves on to the
; copy, and leaves another behind if there is room for one.
p_head    mov.ab #p_lines, #0
          sub.ab #p_shift, p_tail
          mov.i  <p_head, <p_tail
          mov.i  <p_head, <p_tail
          mov.i  p_bomb, }1*p_row
          mov.i  p_bomb, >2*p_row
          jmn.b  p_head+2, p_head
          spl    p_head, }p_mark
p_tail    jmz.b  @0, p_step                 ; only into a copy that is whole
p_bomb    dat    }p_label, }p_label

          for    169
          dat    0, 0
          rof

; Lone copying stone
; Changes one cell and overwrites another, each at a stride of its own.
h_throw   mov.i  <h_first1, h_first2
          add.f  h_strides, h_throw
          djn.f  h_throw, {-h_trail
h_strides dat    h_step1, h_step2

          end    e_first
