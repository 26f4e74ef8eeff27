//go:build cgo && !purego && !portable

// The turns of a battle, threaded: a handler for every word and side, a table
// that leads to them, and the code that passes from one turn to the next.

#include "machine.h"
#include "operands_amd64.h"
#include "opcodes_amd64.h"

#define TABLE_BYTES (OPCODES * 512 * 8)
#define HANDLER TARGET // between turns

.macro look_up side, pc, handler
	movzwl CELL(WORD, \pc), %eax
	lea .Ltable+\side*TABLE_BYTES(%rip), %rdx
	mov (%rdx,%rax,8), \handler
.endm

	.text
	.globl redcode_threaded_turns
	.type redcode_threaded_turns, @function
redcode_threaded_turns:
	.irp saved, %rbx, %rbp, %r12, %r13, %r14, %r15
		push \saved
	.endr
	mov AT_NOW(MACHINE), NOW
	mov AT_SIDE(MACHINE), %rax
	mov AT_QUEUED(%rax), TAIL0
	lea (NOW,TAIL0,4), TAIL0
	mov AT_NEXT(%rax), %rax
	mov AT_QUEUED(%rax), TAIL1
	lea 4(NOW,TAIL1,4), TAIL1
	mov AT_SIZE(MACHINE), %ecx
	neg FIRST
	movslq (NOW), PC0
	movslq 4(NOW), PC1
	look_up 0, PC0, HANDLER
	look_up 1, PC1, NEXT_HANDLER
	jmp .Lturn0

// Most of a battle's time is lost to wrong guesses at the next handler. So a side
// looks its handler up a whole turn ahead, and a wrong guess is found out at once.
	.p2align 6
.Ldeath0:
	lea 8(NOW), %rax
	cmp %rax, TAIL0
	je .Lside0_died
.Lturn_over0:
	movslq 8(NOW), PC0
	mov NEXT_HANDLER, HANDLER
	look_up 0, PC0, NEXT_HANDLER
	jmp .Lturn1

	.p2align 6
.Ldeath1:
	lea 12(NOW), %rax
	cmp %rax, TAIL1
	je .Lside1_died
.Lturn_over1:
	add $8, NOW
	cmp AT_END(MACHINE), NOW
	je .Lslice_over
	movslq 4(NOW), PC1
	mov NEXT_HANDLER, HANDLER
	look_up 1, PC1, NEXT_HANDLER
	jmp .Lturn0

// The direct jumps to here could be left out, but that measured slower. They seem
// to thin out the history behind each guess, so that a new battle is learnt sooner.
.Lturn0:
	jmp *HANDLER
	.p2align 6
.Lturn1:
	jmp *HANDLER

// A side has overwritten the cell that the other is about to run.
.Lstale0:
	look_up 1, PC1, NEXT_HANDLER
	jmp .Lturn_over0
.Lstale1:
	look_up 0, PC0, NEXT_HANDLER
	jmp .Lturn_over1

.Lside1_died:
	add $4, NOW
	mov AT_SIDE(MACHINE), %rax
	mov AT_NEXT(%rax), %rax
	mov %rax, AT_SIDE(MACHINE)
.Lside0_died:
	mov $1, %eax
	jmp .Lreturn
.Lslice_over:
	mov AT_SIDE(MACHINE), %rax
	sub NOW, TAIL0
	shr $2, TAIL0
	mov TAIL0, AT_QUEUED(%rax)
	mov AT_NEXT(%rax), %rax
	sub NOW, TAIL1
	shr $2, TAIL1
	dec TAIL1
	mov TAIL1, AT_QUEUED(%rax)
	xor %eax, %eax
.Lreturn:
	mov NOW, AT_NOW(MACHINE)
	.irp saved, %r15, %r14, %r13, %r12, %rbp, %rbx
		pop \saved
	.endr
	ret

// A modifier narrows what an opcode needs to the fields that it names.
#define FIELDS (NEEDS_A|NEEDS_B)
#define ADDRESS NEEDS_ADDRESS
#define BOTH (FIELDS|ADDRESS)
#define NOTHING 0

.macro narrow needs, modifier, only_a, only_b
	.if \modifier == MOD_I
		.if \needs & FIELDS
			.set \needs, (\needs & ~FIELDS) | NEEDS_CELL
		.endif
	.elseif IS_ONE_OF(\modifier, (1 << MOD_A) | (1 << \only_a))
		.set \needs, \needs & ~NEEDS_B
	.elseif IS_ONE_OF(\modifier, (1 << MOD_B) | (1 << \only_b))
		.set \needs, \needs & ~NEEDS_A
	.endif
.endm

.macro handler side, pc, tail, op, modifier, a_mode, b_mode
	.p2align 4
.L\op\()_\modifier\()_\side\a_mode\b_mode:
	fetch \a_mode, FIELD_A, \pc, .La_needs, JUMP, SOURCE_A, SOURCE_B
	.if \b_mode != IMMEDIATE
		fetch \b_mode, FIELD_B, \pc, .Lb_needs, TARGET, TARGET_A, TARGET_B
	.endif
	evaluate \a_mode, \pc, .La_needs, JUMP, SOURCE_A, SOURCE_B
	.if \b_mode == IMMEDIATE
		fetch \b_mode, FIELD_B, \pc, .Lb_needs, TARGET, TARGET_A, TARGET_B
	.endif
	evaluate \b_mode, \pc, .Lb_needs, TARGET, TARGET_A, TARGET_B
	do_\op \side, \pc, \tail, \modifier
.endm

// entries fills the table's next 64 places, and makes their handlers if no
// earlier opcode and modifier shares them.
.macro entries side, pc, tail, op, modifier, a_needs, b_needs
	.ifndef .L\op\()_\modifier\()_\side\()00
		.set .La_needs, \a_needs
		.set .Lb_needs, \b_needs
		narrow .La_needs, \modifier, MOD_AB, MOD_BA
		narrow .Lb_needs, \modifier, MOD_BA, MOD_AB
		.irpc a_mode, 01234567
			.irpc b_mode, 01234567
				handler \side, \pc, \tail, \op, \modifier, \a_mode, \b_mode
			.endr
		.endr
	.endif
	.pushsection .data.rel.ro
	.irpc a_mode, 01234567
		.irpc b_mode, 01234567
			entry \side, \op, \modifier, \a_mode, \b_mode
		.endr
	.endr
	.popsection
.endm

.macro entry side, op, modifier, a_mode, b_mode
	.quad .L\op\()_\modifier\()_\side\a_mode\b_mode
.endm

.macro opcode side, pc, tail, op, a_needs, b_needs, modifiers:vararg
	.irp modifier, \modifiers
		entries \side, \pc, \tail, \op, \modifier, \a_needs, \b_needs
	.endr
	.pushsection .data.rel.ro
	.zero 64 * 8 // there is no eighth modifier
	.popsection
.endm

#define F MOD_F
#define A MOD_A
#define B MOD_B
#define AB MOD_AB
#define BA MOD_BA
#define X MOD_X
#define I MOD_I

// Each row, in the order of the opcodes, says what is needed of each operand, and
// which modifier each of the seven acts as.
.macro handlers side, pc, tail
	.set .Lside, \side
	//                              A        B        F  A  B  AB  BA  X  I
	opcode \side, \pc, \tail, DAT, NOTHING, NOTHING, F, F, F, F,  F,  F, F
	opcode \side, \pc, \tail, MOV, FIELDS,  ADDRESS, F, A, B, AB, BA, X, I
	opcode \side, \pc, \tail, ADD, FIELDS,  BOTH,    F, A, B, AB, BA, X, F
	opcode \side, \pc, \tail, SUB, FIELDS,  BOTH,    F, A, B, AB, BA, X, F
	opcode \side, \pc, \tail, MUL, FIELDS,  BOTH,    F, A, B, AB, BA, X, F
	opcode \side, \pc, \tail, DIV, FIELDS,  BOTH,    F, A, B, AB, BA, X, F
	opcode \side, \pc, \tail, MOD, FIELDS,  BOTH,    F, A, B, AB, BA, X, F
	opcode \side, \pc, \tail, JMP, ADDRESS, NOTHING, F, F, F, F,  F,  F, F
	opcode \side, \pc, \tail, JMZ, ADDRESS, FIELDS,  F, A, B, B,  A,  F, F
	opcode \side, \pc, \tail, JMN, ADDRESS, FIELDS,  F, A, B, B,  A,  F, F
	opcode \side, \pc, \tail, DJN, ADDRESS, BOTH,    F, A, B, B,  A,  F, F
	opcode \side, \pc, \tail, SPL, ADDRESS, NOTHING, F, F, F, F,  F,  F, F
	opcode \side, \pc, \tail, SLT, FIELDS,  FIELDS,  F, A, B, AB, BA, X, F
	opcode \side, \pc, \tail, SEQ, FIELDS,  FIELDS,  F, A, B, AB, BA, X, I // CMP
	opcode \side, \pc, \tail, SEQ, FIELDS,  FIELDS,  F, A, B, AB, BA, X, I
	opcode \side, \pc, \tail, SNE, FIELDS,  FIELDS,  F, A, B, AB, BA, X, I
	opcode \side, \pc, \tail, NOP, NOTHING, NOTHING, F, F, F, F,  F,  F, F
	opcode \side, \pc, \tail, LDP, FIELDS,  ADDRESS, B, A, B, AB, BA, B, B
	opcode \side, \pc, \tail, STP, FIELDS,  FIELDS,  B, A, B, AB, BA, B, B
.endm

	.pushsection .data.rel.ro, "aw"
	.p2align 6
.Ltable:
	.popsection
	handlers 0, PC0, TAIL0
	handlers 1, PC1, TAIL1
	.size redcode_threaded_turns, . - redcode_threaded_turns

	.section .note.GNU-stack, "", @progbits
