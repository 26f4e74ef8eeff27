//go:build cgo && !purego

// The turns of a battle, in C for any processor.

#include "machine.h"

#define INLINE static inline __attribute__((always_inline))

// An operand is a cell's address, and its fields when it was found.
struct operand {
	intptr_t at;
	uint32_t field[2];
};

INLINE intptr_t advance(intptr_t at, uint32_t by, intptr_t size) {
	at += by;
	return at < 0 ? at : at - size;
}

// reduce takes a number that is less than twice the size.
INLINE uint32_t reduce(uint32_t number, uint32_t size) {
	return number - size < number ? number - size : number;
}

// evaluate follows one operand of an instruction, which is given as fetched.
INLINE struct operand evaluate(struct cell *core, intptr_t size, struct operand fetched, int which, int mode) {
	if (mode == IMMEDIATE) return fetched;
	intptr_t at = advance(fetched.at, fetched.field[which], size);
	uint16_t *pointer = &core[at].field[mode < INDIRECT_A];
	if (mode == PREDECREMENT_A || mode == PREDECREMENT_B) *pointer = reduce(*pointer + size - 1, size);
	if (mode != DIRECT) at = advance(at, *pointer, size);
	struct operand found = {at, {core[at].field[0], core[at].field[1]}};
	if (mode == POSTINCREMENT_A || mode == POSTINCREMENT_B) *pointer = reduce(*pointer + 1, size);
	return found;
}

INLINE uint16_t *pspace_cell(struct machine *m, int side, uint32_t number) {
	uint32_t index = number % m->pspace_size;
	return index == 0 ? m->last_result[side] : m->pspace[side] + index;
}

enum { DIED = 0 }; // no address

// execute does what is left of any instruction but DAT, JMP, SPL and MOV.I, and
// gives the address at which its process goes on.
INLINE intptr_t execute(struct machine *m, int side, int word, intptr_t next, struct operand a, struct operand b) {
	struct cell *core = core_end(m);
	uint16_t *target = core[b.at].field;
	uint32_t size = m->size;
	int op = word >> 9, modifier = word >> 6 & 7;
	bool to_a = modifier != MOD_B && modifier != MOD_AB, to_b = modifier != MOD_A && modifier != MOD_BA;
	bool crossed = modifier == MOD_AB || modifier == MOD_BA || modifier == MOD_X;
	uint32_t source[2] = {crossed ? a.field[1] : a.field[0], crossed ? a.field[0] : a.field[1]};

// These spell out both fields, with i for the field's index.
#define FOR_FIELDS(statement) { if (to_a) { const int i = 0; statement; } if (to_b) { const int i = 1; statement; } }
	bool all = true;
	switch (op) {
	case OP_MOV: FOR_FIELDS(target[i] = source[i]) return next;
	case OP_ADD: FOR_FIELDS(target[i] = reduce(b.field[i] + source[i], size)) return next;
	case OP_SUB: FOR_FIELDS(target[i] = reduce(b.field[i] + size - source[i], size)) return next;
	case OP_MUL: FOR_FIELDS(target[i] = b.field[i] * source[i] % size) return next;
	case OP_DIV: FOR_FIELDS(if (source[i]) target[i] = b.field[i] / source[i]; else next = DIED) return next;
	case OP_MOD: FOR_FIELDS(if (source[i]) target[i] = b.field[i] % source[i]; else next = DIED) return next;
	case OP_JMZ: FOR_FIELDS(all &= b.field[i] == 0) return all ? a.at : next;
	case OP_JMN: FOR_FIELDS(all &= b.field[i] == 0) return all ? next : a.at;
	case OP_DJN:
		FOR_FIELDS(all &= b.field[i] == 1; target[i] = reduce(target[i] + size - 1, size))
		return all ? next : a.at;
	case OP_SLT: FOR_FIELDS(all &= source[i] < b.field[i]) return advance(next, all, size);
	case OP_CMP:
	case OP_SEQ:
	case OP_SNE:
		all = modifier != MOD_I || core[a.at].word == core[b.at].word;
		FOR_FIELDS(all &= source[i] == b.field[i])
		return advance(next, all == (op != OP_SNE), size);
	case OP_LDP:
	case OP_STP:
		if (to_a && to_b) to_a = false, source[1] = a.field[1]; // .F, .X and .I act as .B
		if (op == OP_LDP) FOR_FIELDS(target[i] = *pspace_cell(m, side, source[i]))
		else FOR_FIELDS(*pspace_cell(m, side, b.field[i]) = source[i])
		return next;
	default: return next;
	}
}

// The commonest instructions are reached in one jump, and the others in two.
enum family { OTHER, DEATH, JUMP, SPLIT, COPY };

#define EVERY_MODIFIER(op, family) \
	[op << 3] = family, family, family, family, family, family, family

static const uint8_t families[OPCODES << 3] = {
	EVERY_MODIFIER(OP_DAT, DEATH),
	EVERY_MODIFIER(OP_JMP, JUMP),
	EVERY_MODIFIER(OP_SPL, SPLIT),
	[OP_MOV << 3 | MOD_I] = COPY,
};

#define CASE(family, a_mode, b_mode, label) \
	case family << 6 | a_mode << 3 | b_mode: \
		a = evaluate(core, size, fetched, 0, a_mode); \
		b = evaluate(core, size, fetched, 1, b_mode); \
		goto label;
#define B_MODES(family, a_mode, label) \
	CASE(family, a_mode, 0, label) CASE(family, a_mode, 1, label) CASE(family, a_mode, 2, label) \
	CASE(family, a_mode, 3, label) CASE(family, a_mode, 4, label) CASE(family, a_mode, 5, label) \
	CASE(family, a_mode, 6, label) CASE(family, a_mode, 7, label)
#define ALL_MODES(family, label) \
	B_MODES(family, 0, label) B_MODES(family, 1, label) B_MODES(family, 2, label) B_MODES(family, 3, label) \
	B_MODES(family, 4, label) B_MODES(family, 5, label) B_MODES(family, 6, label) B_MODES(family, 7, label)

int redcode_portable_turns(struct machine *m) {
	struct cell *core = core_end(m);
	const intptr_t size = m->size;
	slot *tail = m->tail[0], *other_tail = m->tail[1];
	for (slot *now = m->now, *end = m->end; now != end; now++) {
		intptr_t pc = *now, next = advance(pc, 1, size);
		int word = core[pc].word, side = (now - m->schedule) & 1;
		struct operand fetched = {pc, {core[pc].field[0], core[pc].field[1]}}, a, b;
		switch (families[word >> 6] << 6 | (word & 63)) {
			ALL_MODES(OTHER, other)
			ALL_MODES(DEATH, death)
			ALL_MODES(JUMP, jump)
			ALL_MODES(SPLIT, split)
			ALL_MODES(COPY, copy)
		default: __builtin_unreachable();
		}
	other:
		next = execute(m, side, word, next, a, b);
		if (next != DIED) goto push;
	death:
		if (tail != now + 2) goto swap;
		m->now = now - side;
		return side == 0 ? SIDE_0_DIED : SIDE_1_DIED;
	split:
		if ((char *)tail - (char *)now >= m->full) goto push;
		*tail = next;
		tail += 2;
	jump:
		next = a.at;
		goto push;
	copy:
		core[b.at].word = core[a.at].word;
		core[b.at].field[0] = a.field[0];
		core[b.at].field[1] = a.field[1];
	push:
		*tail = next;
		tail += 2;
	swap:;
		slot *mine = tail;
		tail = other_tail;
		other_tail = mine;
	}
	m->now = m->end;
	m->tail[0] = tail;
	m->tail[1] = other_tail;
	return BOTH_LIVE;
}
