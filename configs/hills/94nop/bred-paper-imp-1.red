;redcode-94nop
;name Bred paper imp 1
;author evolve
;strategy Booted paper (Imp-launching silk)
;assert CORESIZE == 8000

; Booted paper
e_count equ    8
e_away1 equ    1976
e_away2 equ    6960

; Imp-launching silk
p_step  equ    4405
p_ring  equ    1143                       ; the imp's step
p_mark  equ    2083                       ; the stride of the trail
p_trail equ    4985
p_label equ    1039

; Parallel processes
f_mark1 equ    2437
f_mark2 equ    4940
f_mark3 equ    653

; Booted paper
; Parallel processes copy a paper to one or two far places, and start each copy.
; Parallel processes
; Makes processes that run each line together, and marks a far cell with each SPL.
e_first  spl    1, {f_mark1
         spl    1, {f_mark2
         spl    1, {f_mark3
         mov.i  <e_extra, {e_extra
e_extra  spl    e_away2, p_head+e_count
         mov.i  <e_boot, {e_boot
e_boot   jmp    e_away1, p_head+e_count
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
