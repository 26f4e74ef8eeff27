// The registers of the threaded handlers, and macros that evaluate operands.
// %rax and %rdx are scratch.

// Kept for a whole slice.
#define MACHINE %rdi // also the end of the core
#define NOW %rsi     // the current row of the schedule
#define FIRST %rcx   // the address of the core's first cell: minus its size
#define TAIL0 %rbx
#define TAIL1 %rbp
#define PC0 %r14 // each side's next address, fetched a turn ahead
#define PC1 %r15
#define NEXT_HANDLER %r13 // that of the side that is waiting

// Set by each handler. These are all from %r8 up, so that the suffixes w and d
// name their lower parts.
#define SOURCE_A %r8 // the fields of the A-operand, or the whole cell in SOURCE_A
#define SOURCE_B %r9
#define JUMP %r9     // its address: no instruction needs both
#define TARGET_A %r10 // likewise for the B-operand
#define TARGET_B %r11
#define TARGET %r12

#define FIELD_A 0
#define FIELD_B 2
#define WORD 4
#define CELL(part, at) part(MACHINE,at,8)

// What an instruction needs from an operand, as a set of bits.
#define NEEDS_A 1
#define NEEDS_B 2
#define NEEDS_CELL 4
#define NEEDS_ADDRESS 8

#define IS_ONE_OF(value, set) (((set) >> (value)) & 1)
#define DECREMENTING ((1 << PREDECREMENT_A) | (1 << PREDECREMENT_B))
#define INCREMENTING ((1 << POSTINCREMENT_A) | (1 << POSTINCREMENT_B))
#define HAS_EFFECT(needs, mode) ((needs) | IS_ONE_OF(mode, DECREMENTING | INCREMENTING))

// advance adds an address and a number, of which either may be in at.
.macro advance at, by
	add \by, \at
	lea (\at,FIRST), %rax
	cmovc %rax, \at
.endm

.macro advance_one at
	inc \at
	cmovz FIRST, \at
.endm

// decrement leaves the field's new value in %rax.
.macro decrement field, at
	movzwl CELL(\field, \at), %eax
	sub $1, %eax
	cmovc AT_LAST(MACHINE), %eax
	mov %ax, CELL(\field, \at)
.endm

.macro increment field, at
	movzwl CELL(\field, \at), %eax
	inc %eax
	cmp AT_SIZE(MACHINE), %eax
	cmove AT_ZERO(MACHINE), %eax
	mov %ax, CELL(\field, \at)
.endm

.macro read_cell at, needs, a, b
	.if \needs & NEEDS_CELL
		mov CELL(0, \at), \a
	.endif
	.if \needs & NEEDS_A
		movzwq CELL(FIELD_A, \at), \a
	.endif
	.if \needs & NEEDS_B
		movzwq CELL(FIELD_B, \at), \b
	.endif
.endm

// fetch reads what an operand takes from the instruction itself. Both operands
// do so before either can change it, except for an immediate B-operand.
.macro fetch mode, field, pc, needs, at, a, b
	.if \mode == IMMEDIATE
		read_cell \pc, \needs, \a, \b
		.if \needs & NEEDS_ADDRESS
			mov \pc, \at
		.endif
	.elseif HAS_EFFECT(\needs, \mode)
		movzwq CELL(\field, \pc), \at
	.endif
.endm

// evaluate turns the number that fetch left in at into an address, and reads
// what is needed there into a and b.
.macro evaluate mode, pc, needs, at, a, b
	.if \mode == IMMEDIATE
	.elseif HAS_EFFECT(\needs, \mode)
		advance \at, \pc
		.if \mode == DIRECT
			read_cell \at, \needs, \a, \b
		.elseif \mode >= INDIRECT_A
			follow \mode, FIELD_A, \needs, \at, \a, \b
		.else
			follow \mode, FIELD_B, \needs, \at, \a, \b
		.endif
	.endif
.endm

.macro follow mode, field, needs, at, a, b
	.if IS_ONE_OF(\mode, DECREMENTING)
		decrement \field, \at
	.elseif \needs
		movzwl CELL(\field, \at), %eax
	.endif
	.if IS_ONE_OF(\mode, INCREMENTING)
		mov \at, %rdx
	.endif
	.if \needs
		advance \at, %rax
		read_cell \at, \needs, \a, \b
	.endif
	.if IS_ONE_OF(\mode, INCREMENTING)
		increment \field, %rdx
	.endif
.endm
