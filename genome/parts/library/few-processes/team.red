;name Paper and its helpers
; technique: paper and stone
;role engine
;weight 200
;strategy With so few processes, each piece runs on one. Each is copied away and started in turn.
;use paper lone-paper
;use helper lone-stone lone-paper
;assert !ICWS88 && MAXPROCESSES <= 16

helpers equ 0 ; 1..3 ; copies of the second piece
crew    equ 0 ; 1, 1, 2 ; processes for each of those
papers  equ 0 ; 0..2 ; copies of the paper, besides the original
helperGap equ 0 ; 2*MAXLENGTH..CORESIZE-2*MAXLENGTH
paperGap  equ 0 ; 2*MAXLENGTH..CORESIZE-2*MAXLENGTH
;assert helpers*crew+papers < MAXPROCESSES-1
;assert apart(0, helperGap, 2*helperGap, 3*helperGap, paperGap, 2*paperGap) > MAXLENGTH

;freeze
h       for    helpers
i       for    helper_LENGTH
        mov.i  helper_FIRST+i-1, FIRST+h*helperGap+i-1
        rof
        for    crew
        spl    FIRST+h*helperGap
        rof
        rof
p       for    papers
i       for    paper_LENGTH
        mov.i  paper_FIRST+i-1, FIRST+p*paperGap+i-1
        rof
        spl    FIRST+p*paperGap
        rof
        jmp    paper_FIRST
;thaw
