;name Scanner, then paper
; technique: scanner with a paper
;role engine
;weight 2
;strategy Scans once round the core, and moves a carpet of SPLs to whatever it sees. Then it starts a paper.
;use paper paper imp-paper
;assert !ICWS88 && MAXPROCESSES > 16

count   equ paper_processes
hop     equ 0 ; 4..16 ; between the two cells of a comparison
step    equ 0 ; 2*hop..4*hop
begin   equ 0 ; MAXLENGTH+8..3*MAXLENGTH
most    equ (CORESIZE-MAXLENGTH-begin-hop)/step
time    equ 0 ; most/4..most ; rounds of the scan

gate    dat    0, begin
stride  spl    #step, step
lay     mov.i  stride, >gate
        add.f  stride, look
look    seq.i  begin+hop, begin
        mov.b  look, gate
        djn.b  lay, #time
;insert fork processes
;insert paper
        end    look
