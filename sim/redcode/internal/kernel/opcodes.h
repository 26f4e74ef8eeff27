// What each opcode does with its operands. Each function says whether the process
// survives, and its modifier is a constant wherever it is used.
#pragma once

#include "operands.h"

// A turn is where an instruction runs, and where its process is queued again.
struct turn {
	struct core core;
	struct side *side;
	slot *now;
	intptr_t pc;
};

#define OPCODE(op) INLINE bool do_##op(struct turn turn, int modifier, struct operands found)

// FOR_FIELDS spells a statement out for each field that the modifier writes or
// tests. In it, from and to are the operands' numbers, and out is the field to write.
#define FOR_FIELDS(statement) \
	if (modifier != MOD_B && modifier != MOD_AB) FOR_FIELD(0, modifier == MOD_BA || modifier == MOD_X, statement) \
	if (modifier != MOD_A && modifier != MOD_BA) FOR_FIELD(1, modifier != MOD_AB && modifier != MOD_X, statement)
#define FOR_FIELD(index, from_b, statement) { \
	__attribute__((unused)) uint32_t from = (from_b) ? found.a.field[1] : found.a.field[0], to = found.b.field[index]; \
	__attribute__((unused)) uint16_t *out = &turn.core.end[found.target].field[index]; \
	statement; \
}

INLINE struct machine *machine_of(struct turn turn) { return (struct machine *)turn.core.end; }

INLINE intptr_t next_line(struct turn turn) { return turn.pc + 1 == 0 ? turn.core.first : turn.pc + 1; }

INLINE bool go_to(struct turn turn, intptr_t at) {
	turn.now[turn.side->queued] = at;
	return true;
}

INLINE bool go_on(struct turn turn) { return go_to(turn, next_line(turn)); }

// A warrior's tests are hard to predict, so these two have no branch.
INLINE bool jump_if(bool condition, struct turn turn, intptr_t at) {
	intptr_t next = next_line(turn);
	return go_to(turn, next ^ ((at ^ next) & -(intptr_t)condition));
}

INLINE bool skip_if(bool condition, struct turn turn) { return go_to(turn, advance(turn.core, turn.pc, 1 + condition)); }

OPCODE(DAT) { return false; }

OPCODE(NOP) { return go_on(turn); }

OPCODE(JMP) { return go_to(turn, found.a.at); }

// SPL always writes the new process, but counts it only if there is room.
OPCODE(SPL) {
	ptrdiff_t queued = turn.side->queued, more = queued + machine_of(turn)->stride, full = machine_of(turn)->full;
	turn.now[queued] = next_line(turn);
	turn.now[more] = found.a.at;
	turn.side->queued = more < full ? more : full;
	return true;
}

OPCODE(MOV) {
	if (modifier == MOD_I) {
		memcpy(&turn.core.end[found.target], &found.a.whole, sizeof found.a.whole);
	} else {
		FOR_FIELDS(*out = from)
	}
	return go_on(turn);
}

OPCODE(ADD) {
	FOR_FIELDS(*out = reduce(turn.core, to + from))
	return go_on(turn);
}

OPCODE(SUB) {
	FOR_FIELDS(*out = reduce(turn.core, to + turn.core.size - from))
	return go_on(turn);
}

OPCODE(MUL) {
	FOR_FIELDS(*out = to * from % (uint32_t)turn.core.size)
	return go_on(turn);
}

OPCODE(DIV) {
	bool survives = true;
	FOR_FIELDS(if (from != 0) *out = to / from; else survives = false)
	return survives && go_on(turn);
}

OPCODE(MOD) {
	bool survives = true;
	FOR_FIELDS(if (from != 0) *out = to % from; else survives = false)
	return survives && go_on(turn);
}

OPCODE(JMZ) {
	uint32_t bits = 0;
	FOR_FIELDS(bits |= to)
	return jump_if(bits == 0, turn, found.a.at);
}

OPCODE(JMN) {
	uint32_t bits = 0;
	FOR_FIELDS(bits |= to)
	return jump_if(bits != 0, turn, found.a.at);
}

OPCODE(DJN) {
	uint32_t bits = 0;
	FOR_FIELDS(bits |= to - 1; *out = decremented(turn.core, *out))
	return jump_if(bits != 0, turn, found.a.at);
}

OPCODE(SLT) {
	bool less = true;
	FOR_FIELDS(less &= from < to)
	return skip_if(less, turn);
}

INLINE bool equal(struct turn turn, int modifier, struct operands found) {
	uint32_t bits = modifier == MOD_I ? turn.core.end[found.a.at].word ^ turn.core.end[found.b.at].word : 0;
	FOR_FIELDS(bits |= from ^ to)
	return bits == 0;
}

OPCODE(SEQ) { return skip_if(equal(turn, modifier, found), turn); }

OPCODE(SNE) { return skip_if(!equal(turn, modifier, found), turn); }

INLINE uint16_t *pspace_cell(struct turn turn, uint32_t number) {
	uint32_t index = number % machine_of(turn)->pspace_size;
	return index == 0 ? turn.side->last_result : turn.side->pspace + index;
}

OPCODE(LDP) {
	FOR_FIELDS(*out = *pspace_cell(turn, from))
	return go_on(turn);
}

OPCODE(STP) {
	FOR_FIELDS(*pspace_cell(turn, to) = from)
	return go_on(turn);
}
