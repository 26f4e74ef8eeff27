;name Opening shot
;role opening
;strategy Changes one far cell and overwrites another, before the enemy has multiplied.
;assert !ICWS88 && MAXLENGTH <= 10

nick    equ 20 ; MAXLENGTH..CORESIZE-MAXLENGTH
hit     equ 40 ; MAXLENGTH..CORESIZE-MAXLENGTH

        mov.i  <nick, hit               ; modes <>{} $
