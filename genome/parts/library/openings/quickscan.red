;name Table quickscan
; technique: quickscan, decoded through a table
;role opening
;weight 40
;strategy Compares up to 36 cells in its first 18 turns. The jump that leaves the scan
;strategy picks an entry of a table, and one MUL turns that into the address to bomb.
;assert !ICWS88 && CORESIZE >= 40*MAXLENGTH && MAXLENGTH >= 50

seed    equ 0 ; 3..CORESIZE-3 ; entry k of the table is k*seed+1
factor  equ 0 ; = inverse(seed)+1 ; so that entry k, less one, points to itself times this
hop     equ 0 ; MAXLENGTH..CORESIZE-MAXLENGTH ; between the two cells of a comparison
late    equ 0 ; 4..6, 6 ; comparisons in the second pass
refactor equ 0 ; 2..CORESIZE-1 ; takes the place of the factor in the second pass
stride  equ 0 ; 5..8 ; between bombs
rounds  equ 0 ; MAXLENGTH*9/10/stride..MAXLENGTH*3/2/stride
behind  equ 0 ; MAXLENGTH*7/10..MAXLENGTH ; where the second row of bombs begins

; Entry k lies k lines below aim. It decodes to k*gait+factor, and once decremented to k*gait.
gait    equ seed+1
regait  equ (refactor*seed)%CORESIZE
;assert gcd(seed, CORESIZE) == 1
;assert apart(0, 3*gait, 4*gait, 5*gait, 6*gait, 7*gait, 8*gait, 3*gait+inverse(seed), 4*gait+inverse(seed), 5*gait+inverse(seed), 6*gait+inverse(seed), 7*gait+inverse(seed), 8*gait+inverse(seed)) >= 3*MAXLENGTH/2
;assert nearest(hop+3*gait, hop+4*gait, hop+5*gait, hop+6*gait, hop+7*gait, hop+8*gait, hop+factor+3*gait, hop+factor+4*gait, hop+factor+5*gait, hop+factor+6*gait, hop+factor+7*gait, hop+factor+8*gait) > MAXLENGTH
;assert apart(3*gait, 4*gait, 5*gait, 6*gait, 7*gait, 8*gait, factor+3*gait, factor+4*gait, factor+5*gait, factor+6*gait, factor+7*gait, factor+8*gait, hop+3*gait, hop+4*gait, hop+5*gait, hop+6*gait, hop+7*gait, hop+8*gait, hop+factor+3*gait, hop+factor+4*gait, hop+factor+5*gait, hop+factor+6*gait, hop+factor+7*gait, hop+factor+8*gait) >= MAXLENGTH*3/4
;assert nearest(3*regait, 4*regait, 5*regait, 6*regait, 7*regait, 8*regait, hop+3*regait, hop+4*regait, hop+5*regait, hop+6*regait, hop+7*regait, hop+8*regait) > MAXLENGTH
;assert apart(3*regait, 4*regait, 5*regait, 6*regait, 7*regait, 8*regait, hop+3*regait, hop+4*regait, hop+5*regait, hop+6*regait, hop+7*regait, hop+8*regait) >= MAXLENGTH

;freeze
scan    sne.i  aim+factor+6*gait, aim+factor+hop+6*gait
        seq.i  <index, aim+hop+6*gait
        jmp    decode
        sne.i  aim+factor+5*gait, aim+factor+hop+5*gait
        seq.i  <index-1, aim+hop+5*gait
        jmp    decode, {index
        sne.i  aim+factor+7*gait, aim+factor+hop+7*gait
        seq.i  <index+1, aim+hop+7*gait
        jmp    decode, }index
        sne.i  aim+factor+4*gait, aim+factor+hop+4*gait
        seq.i  <bomb, aim+hop+4*gait
        jmp    decode, {decode
        sne.i  aim+factor+8*gait, aim+factor+hop+8*gait
        seq.i  <index+2, aim+hop+8*gait
        jmp    decode, }decode
        sne.i  aim+factor+3*gait, aim+factor+hop+3*gait
        seq.i  <leave, aim+hop+3*gait
        djn.a  decode, {decode
        seq.i  aim+5*regait, aim+hop+5*regait
        jmp    redecode, {index
        seq.i  aim+7*regait, aim+hop+7*regait
        jmp    redecode, }index
        seq.i  aim+4*regait, aim+hop+4*regait
        jmp    redecode, {decode
        for    late > 4
        seq.i  aim+8*regait, aim+hop+8*regait
        jmp    redecode, }decode
        rof
        for    late > 5
        seq.i  aim+3*regait, aim+hop+3*regait
        djn.a  redecode, {decode
        rof
        sne.i  aim+6*regait, aim+hop+6*regait
        jmp    NEXT                     ; nothing was seen
redecode mov.ab #refactor, aim
decode  mul.b  *index, aim
        jmn.f  attack, @aim             ; which of the two cells was it?
        add.ab #hop, aim
attack  mov.i  bomb, @aim
aim     mov.i  bomb, *factor            ; through the bomb just dropped
        add.ab #stride, aim
        djn.b  attack, #rounds
leave   jmp    NEXT, 3*seed+1
bomb    dat    {-behind, 4*seed+1
        dat    -1, 5*seed+1
index   dat    0, 6*seed+1
        dat    1, 7*seed+1
        dat    0, 8*seed+1
;thaw
