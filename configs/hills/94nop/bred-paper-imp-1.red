;redcode-94nop
;name Bred paper imp 1
;author evolve
;strategy Paper started twice (Imp-launching silk)
;assert CORESIZE == 8000

; Paper started twice
e_count equ    8
e_away  equ    4009

; Imp-launching silk
p_step  equ    6772
p_ring  equ    2667                       ; the imp's step
p_mark  equ    1814                       ; the stride of the trail
p_trail equ    2075
p_label equ    6469

; Parallel processes
f_mark1 equ    4170
f_mark2 equ    6146
f_mark3 equ    3606

; Paper started twice
; Parallel processes start one copy far away, and then the original.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first  spl    1, {f_mark1
         spl    1, {f_mark2
         spl    1, {f_mark3
         mov.i  <e_boot, {e_boot
e_boot   spl    e_away, p_head+e_count
; Imp-launching silk
; Each copy of a silk turns into a pump that feeds an imp spiral.
p_head   spl    @0, <p_step
         mov.i  }p_head, >p_head
p_pump   spl    #p_ring, <p_mark
         mov.i  p_bomb, @p_launch
         add.f  p_pump, p_launch
p_launch djn.f  p_imp-e_count*p_ring, {p_trail
p_bomb   dat    <p_label, <1
p_imp    mov.i  #p_label, p_ring

         end    e_first
