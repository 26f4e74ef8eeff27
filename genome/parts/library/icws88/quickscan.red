;name Quickscan
; technique: quickscan
;role opening
;weight 40
;strategy Compares two cells a turn. A pair that differs leaves its address behind, to be bombed.
;assert ICWS88
;assert CORESIZE >= 40*MAXLENGTH && ROOM >= 30

each    equ 0 ; 3..8 ; comparisons between two tests
groups  equ 0 ; 2..(ROOM-9)/(2*each+1)
pairs   equ 0 ; = each*groups
gap     equ 0 ; (CORESIZE-4*MAXLENGTH)/(pairs+1)*3/4..(CORESIZE-4*MAXLENGTH)/(pairs+1)
hop     equ gap/2
stride  equ 0 ; 4..12 ; between bombs
rounds  equ 0 ; MAXLENGTH/2/stride..MAXLENGTH*3/2/stride
behind  equ 0 ; MAXLENGTH/3..MAXLENGTH ; where the second row of bombs begins

;freeze
g       for    groups
i       for    each
        cmp    aim+MAXLENGTH+(i*groups+g-groups)*gap, aim+MAXLENGTH+(i*groups+g-groups)*gap+hop
        mov    #MAXLENGTH+(i*groups+g-groups)*gap, aim
        rof
        for    g < groups
        jmn    found, aim
        rof
        rof
        jmz    NEXT, aim
found   cmp    @aim, FIRST-MAXLENGTH    ; which of the two cells was it?
        jmp    attack
        add    #hop, aim
attack  mov    bomb, @aim
aim     mov    bomb, @0                 ; through the bomb just dropped
        add    #stride, aim
        djn    attack, #rounds
        jmp    NEXT
bomb    dat    <1, #-behind
;thaw
