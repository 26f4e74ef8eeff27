;name Anti-imp payload
; technique: anti-imp MOV bombs
;role payload
;strategy Lays a row of MOVs that pull imps apart, and copies each to a second row.
;assert !ICWS88

label   equ 0 ; 1..CORESIZE-1
row1    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH
row2    equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH

        mov.i  #label, {copy
copy    mov.i  row1, }row2              ; modes $ {}<>
