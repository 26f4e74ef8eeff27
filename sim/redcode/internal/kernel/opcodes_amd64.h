// A macro for each opcode, which runs once the operands are evaluated. Each
// takes the side, its pc and tail registers, and the modifier.

.macro set_slot at, place
	mov \at\()d, \place
.endm

.macro append at, tail
	set_slot \at, (\tail)
	add $8, \tail
.endm

.macro go_to at, side, tail
	append \at, \tail
	jmp .Lturn_over\side
.endm

.macro go_on side, pc, tail
	advance_one \pc
	go_to \pc, \side, \tail
.endm

// for_fields runs the macro step with a source, a target and the target's field,
// once or twice as the modifier says.
.macro for_fields modifier, step
	.if IS_ONE_OF(\modifier, (1 << MOD_A) | (1 << MOD_F) | (1 << MOD_I))
		\step SOURCE_A, TARGET_A, FIELD_A
	.elseif IS_ONE_OF(\modifier, (1 << MOD_BA) | (1 << MOD_X))
		\step SOURCE_B, TARGET_A, FIELD_A
	.endif
	.if IS_ONE_OF(\modifier, (1 << MOD_B) | (1 << MOD_F) | (1 << MOD_I))
		\step SOURCE_B, TARGET_B, FIELD_B
	.elseif IS_ONE_OF(\modifier, (1 << MOD_AB) | (1 << MOD_X))
		\step SOURCE_A, TARGET_B, FIELD_B
	.endif
.endm

// test_targets sets the zero flag if all the modifier's target registers are 0.
.macro test_targets modifier
	.if IS_ONE_OF(\modifier, (1 << MOD_A) | (1 << MOD_BA))
		test TARGET_A, TARGET_A
	.elseif IS_ONE_OF(\modifier, (1 << MOD_B) | (1 << MOD_AB))
		test TARGET_B, TARGET_B
	.else
		or TARGET_A, TARGET_B
	.endif
.endm

// Writing.

.macro move_field source, target, field
	mov \source\()w, CELL(\field, TARGET)
.endm

.macro add_field source, target, field
	add \source, \target
	mov \target, %rax
	add FIRST, %rax
	cmovc %rax, \target
	mov \target\()w, CELL(\field, TARGET)
.endm

.macro subtract_field source, target, field
	mov \target, %rax
	sub FIRST, %rax
	sub \source, %rax
	sub \source, \target
	cmovc %rax, \target
	mov \target\()w, CELL(\field, TARGET)
.endm

.macro multiply_field source, target, field
	mov \target, %rax
	mul \source\()d
	divl AT_SIZE(MACHINE)
	mov %dx, CELL(\field, TARGET)
.endm

.macro divide source, target, field, result
	test \source, \source
	jz 1f
	mov \target, %rax
	xor %edx, %edx
	div \source\()d
	mov \result, CELL(\field, TARGET)
1:
.endm

.macro quotient_field source, target, field
	divide \source, \target, \field, %ax
.endm

.macro remainder_field source, target, field
	divide \source, \target, \field, %dx
.endm

.macro multiply_by_divisor source, target, field
	imul \source, %rax
.endm

.macro go_on_unless_divided_by_zero side, pc, tail, modifier
	mov $1, %eax
	for_fields \modifier, multiply_by_divisor
	test %rax, %rax
	jz .Ldeath\side
	go_on \side, \pc, \tail
.endm

.macro do_MOV side, pc, tail, modifier
	.if \modifier == MOD_I
		move_cell \side, \pc, \tail
	.else
		for_fields \modifier, move_field
		go_on \side, \pc, \tail
	.endif
.endm

// Only MOV.I changes a word, so only it can make NEXT_HANDLER wrong.
.macro move_cell side, pc, tail
	mov SOURCE_A, CELL(0, TARGET)
	advance_one \pc
	append \pc, \tail
	.if \side == 0
		cmp PC1, TARGET
	.else
		cmp PC0, TARGET
	.endif
	je .Lstale\side
	jmp .Lturn_over\side
.endm

.macro do_ADD side, pc, tail, modifier
	for_fields \modifier, add_field
	go_on \side, \pc, \tail
.endm

.macro do_SUB side, pc, tail, modifier
	for_fields \modifier, subtract_field
	go_on \side, \pc, \tail
.endm

.macro do_MUL side, pc, tail, modifier
	for_fields \modifier, multiply_field
	go_on \side, \pc, \tail
.endm

.macro do_DIV side, pc, tail, modifier
	for_fields \modifier, quotient_field
	go_on_unless_divided_by_zero \side, \pc, \tail, \modifier
.endm

.macro do_MOD side, pc, tail, modifier
	for_fields \modifier, remainder_field
	go_on_unless_divided_by_zero \side, \pc, \tail, \modifier
.endm

// Processes.

.macro do_DAT side, pc, tail, modifier
	jmp .Ldeath\side
.endm

.macro do_NOP side, pc, tail, modifier
	go_on \side, \pc, \tail
.endm

.macro do_JMP side, pc, tail, modifier
	go_to JUMP, \side, \tail
.endm

// SPL always writes the new process, but the tail passes it only if there is room.
.macro do_SPL side, pc, tail, modifier
	advance_one \pc
	set_slot \pc, (\tail)
	set_slot JUMP, 8(\tail)
	mov \tail, %rax
	sub NOW, %rax
	shr $2, %rax
	cmp AT_FULL(MACHINE), %rax
	sbb %eax, %eax
	and $8, %eax
	lea 8(\tail,%rax), \tail
	jmp .Lturn_over\side
.endm

// Tests. They choose the next address without a branch.

.macro jump_if condition, side, pc, tail, modifier
	advance_one \pc
	test_targets \modifier
	cmov\condition JUMP, \pc
	go_to \pc, \side, \tail
.endm

.macro do_JMZ side, pc, tail, modifier
	jump_if z, \side, \pc, \tail, \modifier
.endm

.macro do_JMN side, pc, tail, modifier
	jump_if nz, \side, \pc, \tail, \modifier
.endm

.macro count_down source, target, field
	decrement \field, TARGET
	dec \target
.endm

.macro do_DJN side, pc, tail, modifier
	for_fields \modifier, count_down
	jump_if nz, \side, \pc, \tail, \modifier
.endm

.macro skip_if condition, side, pc, tail, modifier
	advance_one \pc
	mov \pc, TARGET
	advance_one TARGET
	.if \modifier == MOD_I
		cmp SOURCE_A, TARGET_A
	.else
		test_targets \modifier
	.endif
	cmov\condition TARGET, \pc
	go_to \pc, \side, \tail
.endm

.macro zero_if_equal source, target, field
	xor \source, \target
.endm

.macro zero_if_less source, target, field
	cmp \target, \source
	sbb \target, \target
	inc \target
.endm

.macro do_SEQ side, pc, tail, modifier, condition=z
	.if \modifier != MOD_I
		for_fields \modifier, zero_if_equal
	.endif
	skip_if \condition, \side, \pc, \tail, \modifier
.endm

.macro do_SNE side, pc, tail, modifier
	do_SEQ \side, \pc, \tail, \modifier, nz
.endm

.macro do_SLT side, pc, tail, modifier
	for_fields \modifier, zero_if_less
	skip_if z, \side, \pc, \tail, \modifier
.endm

// P-space.

// find_pspace leaves the place of a cell in (%rax,%rdx,2).
.macro find_pspace number
	mov \number, %rax
	xor %edx, %edx
	divl AT_PSPACE_SIZE(MACHINE)
	mov AT_SIDE(MACHINE), %rax
	.if .Lside == 1
		mov AT_NEXT(%rax), %rax
	.endif
	test %edx, %edx
	jz 1f
	mov AT_PSPACE(%rax), %rax
	jmp 2f
1:
	mov AT_LAST_RESULT(%rax), %rax
2:
.endm

.macro load_field source, target, field
	find_pspace \source
	movzwl (%rax,%rdx,2), %eax
	mov %ax, CELL(\field, TARGET)
.endm

.macro store_field source, target, field
	find_pspace \target
	mov \source\()w, (%rax,%rdx,2)
.endm

.macro do_LDP side, pc, tail, modifier
	for_fields \modifier, load_field
	go_on \side, \pc, \tail
.endm

.macro do_STP side, pc, tail, modifier
	for_fields \modifier, store_field
	go_on \side, \pc, \tail
.endm
