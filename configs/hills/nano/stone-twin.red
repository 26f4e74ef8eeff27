;redcode-nano
;name Sleet
;author evolve
;strategy Stone. One ADD moves both ends of a MOV, so each pass decrements one
;strategy cell and bombs another. The SPL doubles as the pair of steps.
;assert CORESIZE == 80

step1   equ     -32                     ; between decrements
step2   equ     3                       ; between bombs
first1  equ     -13                     ; the first decrement
first2  equ     9                       ; the first bomb
trail   equ     -25                     ; where more decrements begin
extra   equ     -26                     ; where a stream of bombs begins

steps   spl.b   #step1, <step2
throw   mov.i   <first1, first2
        add.f   steps, throw
stream  mov.i   extra, }stream
        djn.f   throw, <trail
        end     steps
