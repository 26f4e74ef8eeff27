// What each opcode does with its operands. The opcode and modifier are constants
// wherever this is used.
#pragma once

#include "operands.h"

// A turn is where an instruction runs, and where its process is queued again.
struct turn {
	struct machine *m;
	struct side *side;
	slot *now;
	intptr_t size, pc;
};

INLINE bool go_to(struct turn turn, intptr_t at) {
	turn.now[turn.side->queued] = at;
	return true;
}

// split always writes the new process, but counts it only if there is room.
INLINE bool split(struct turn turn, intptr_t next, intptr_t at) {
	ptrdiff_t queued = turn.side->queued, more = queued + turn.m->stride;
	turn.now[queued] = next;
	turn.now[more] = at;
	turn.side->queued = more < turn.m->full ? more : turn.m->full;
	return true;
}

// choose has no branch, since a warrior's tests are hard to predict.
INLINE intptr_t choose(bool condition, intptr_t yes, intptr_t no) { return no ^ ((yes ^ no) & -(intptr_t)condition); }

INLINE uint16_t *pspace_cell(struct turn turn, uint32_t number) {
	uint32_t index = number % turn.m->pspace_size;
	return index == 0 ? turn.side->last_result : turn.side->pspace + index;
}

// execute says whether the process survives.
INLINE bool execute(struct turn turn, int op, int modifier, struct operands found) {
	struct operand a = found.a, b = found.b;
	uint16_t *target = core_end(turn.m)[found.target].field;
	uint32_t size = turn.size;
	intptr_t next = turn.pc == -1 ? -turn.size : turn.pc + 1;
	bool to_a = modifier != MOD_B && modifier != MOD_AB, to_b = modifier != MOD_A && modifier != MOD_BA;
	bool crossed = modifier == MOD_AB || modifier == MOD_BA || modifier == MOD_X;
	uint32_t source[2] = {a.field[crossed], a.field[!crossed]};

// This spells out both fields, with i for the field's index.
#define FOR_FIELDS(statement) { if (to_a) { const int i = 0; statement; } if (to_b) { const int i = 1; statement; } }
	bool all = true;
	switch (op) {
	case OP_DAT: return false;
	case OP_MOV:
		if (modifier == MOD_I) memcpy(&core_end(turn.m)[found.target], &a.whole, sizeof a.whole);
		else FOR_FIELDS(target[i] = source[i])
		break;
	case OP_ADD: FOR_FIELDS(target[i] = reduce(b.field[i] + source[i], size)) break;
	case OP_SUB: FOR_FIELDS(target[i] = reduce(b.field[i] + size - source[i], size)) break;
	case OP_MUL: FOR_FIELDS(target[i] = b.field[i] * source[i] % size) break;
	case OP_DIV: FOR_FIELDS(if (source[i]) target[i] = b.field[i] / source[i]; else all = false) return all && go_to(turn, next);
	case OP_MOD: FOR_FIELDS(if (source[i]) target[i] = b.field[i] % source[i]; else all = false) return all && go_to(turn, next);
	case OP_JMP: return go_to(turn, a.at);
	case OP_JMZ: FOR_FIELDS(all &= b.field[i] == 0) return go_to(turn, choose(all, a.at, next));
	case OP_JMN: FOR_FIELDS(all &= b.field[i] == 0) return go_to(turn, choose(all, next, a.at));
	case OP_DJN:
		FOR_FIELDS(all &= b.field[i] == 1; target[i] = decremented(target[i], size))
		return go_to(turn, choose(all, next, a.at));
	case OP_SPL: return split(turn, next, a.at);
	case OP_SLT: FOR_FIELDS(all &= source[i] < b.field[i]) return go_to(turn, advance(turn.pc, 1 + all, turn.size));
	case OP_SEQ:
	case OP_SNE:
		if (modifier == MOD_I) all = a.whole == b.whole;
		else FOR_FIELDS(all &= source[i] == b.field[i])
		return go_to(turn, advance(turn.pc, 1 + (all == (op == OP_SEQ)), turn.size));
	case OP_LDP: FOR_FIELDS(target[i] = *pspace_cell(turn, source[i])) break;
	case OP_STP: FOR_FIELDS(*pspace_cell(turn, b.field[i]) = source[i]) break;
	}
	return go_to(turn, next);
}
