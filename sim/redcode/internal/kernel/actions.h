// Which opcodes and modifiers act alike.
#pragma once

#include "opcodes.h"

// An action is an opcode and a modifier that acts like no other. The common ones
// get a handler for each pair of modes. The others are reached in two jumps: one
// to evaluate the operands, and one to act.
#define COMMON_ACTIONS(X) \
	X(DAT, F) X(JMP, F) X(SPL, F) X(MOV, I) X(DJN, F) X(DJN, A) X(DJN, B)
#define FIELD_ACTIONS(DO, op) DO(op, F) DO(op, A) DO(op, B) DO(op, AB) DO(op, BA) DO(op, X)
#define ACTIONS(X) \
	COMMON_ACTIONS(X) X(NOP, F) X(SEQ, I) X(SNE, I) \
	X(JMZ, F) X(JMZ, A) X(JMZ, B) X(JMN, F) X(JMN, A) X(JMN, B) \
	X(LDP, A) X(LDP, B) X(LDP, AB) X(LDP, BA) X(STP, A) X(STP, B) X(STP, AB) X(STP, BA) \
	FIELD_ACTIONS(X, MOV) FIELD_ACTIONS(X, ADD) FIELD_ACTIONS(X, SUB) FIELD_ACTIONS(X, MUL) FIELD_ACTIONS(X, DIV) \
	FIELD_ACTIONS(X, MOD) FIELD_ACTIONS(X, SLT) FIELD_ACTIONS(X, SEQ) FIELD_ACTIONS(X, SNE)

#define ACTION(op, modifier) ((op) << 3 | (modifier))

// For each opcode and modifier, the action that it acts like.
#define ACTS_LIKE(op, f, a, b, ab, ba, x, i) \
	ACTION(OP_##op, MOD_##f), ACTION(OP_##op, MOD_##a), ACTION(OP_##op, MOD_##b), ACTION(OP_##op, MOD_##ab), \
	ACTION(OP_##op, MOD_##ba), ACTION(OP_##op, MOD_##x), ACTION(OP_##op, MOD_##i), 0,
static const uint8_t actions[OPCODES << 3] = {
	//             F  A  B  AB  BA  X  I
	ACTS_LIKE(DAT, F, F, F, F,  F,  F, F)
	ACTS_LIKE(MOV, F, A, B, AB, BA, X, I)
	ACTS_LIKE(ADD, F, A, B, AB, BA, X, F)
	ACTS_LIKE(SUB, F, A, B, AB, BA, X, F)
	ACTS_LIKE(MUL, F, A, B, AB, BA, X, F)
	ACTS_LIKE(DIV, F, A, B, AB, BA, X, F)
	ACTS_LIKE(MOD, F, A, B, AB, BA, X, F)
	ACTS_LIKE(JMP, F, F, F, F,  F,  F, F)
	ACTS_LIKE(JMZ, F, A, B, B,  A,  F, F)
	ACTS_LIKE(JMN, F, A, B, B,  A,  F, F)
	ACTS_LIKE(DJN, F, A, B, B,  A,  F, F)
	ACTS_LIKE(SPL, F, F, F, F,  F,  F, F)
	ACTS_LIKE(SLT, F, A, B, AB, BA, X, F)
	ACTS_LIKE(SEQ, F, A, B, AB, BA, X, I) // CMP
	ACTS_LIKE(SEQ, F, A, B, AB, BA, X, I)
	ACTS_LIKE(SNE, F, A, B, AB, BA, X, I)
	ACTS_LIKE(NOP, F, F, F, F,  F,  F, F)
	ACTS_LIKE(LDP, B, A, B, AB, BA, B, B)
	ACTS_LIKE(STP, B, A, B, AB, BA, B, B)
};
