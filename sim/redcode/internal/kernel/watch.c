//go:build cgo && !purego

// The opening of a warrior that has the core to itself.

#include "actions.h"

// touch marks a cell, and gives 1 if that is the first time.
INLINE int touch(uint8_t *use) {
	int fresh = ~*use & TOUCHED;
	*use |= TOUCHED;
	return fresh;
}

// via is the cell that an operand's number points to.
INLINE intptr_t via(const struct machine *m, struct core core, intptr_t pc, int mode, uintptr_t number) {
	uintptr_t distance = (CHANGES_CORE(mode) ? m->write_fold : m->read_fold)[number];
	return advance(core, pc, mode == IMMEDIATE ? 0 : distance);
}

#define ACTION_CASE(op, modifier) \
	case ACTION(OP_##op, MOD_##modifier): return do_##op(turn, MOD_##modifier, found);

// act says whether the process survives.
INLINE bool act(struct turn turn, uint16_t word, struct operands found) {
	switch (actions[word >> 6]) {
		ACTIONS(ACTION_CASE)
	default: __builtin_unreachable();
	}
}

struct opening redcode_watch(struct machine *m, uint16_t *pspace, int cycles, uint8_t *uses) {
	const struct core core = {core_end(m), m->first, m->size};
	struct side *side = m->sides;
	side->pspace = side->last_result = pspace;
	redcode_begin(m, &(struct seating){0});
	uses += m->size; // as addresses count from the end

	struct opening seen = {0};
	for (; seen.cycles < cycles && side->queued > 0; seen.cycles++) {
		if (side->queued > seen.peak) seen.peak = side->queued;
		slot *now = m->schedule + seen.cycles;
		intptr_t pc = *now;
		struct cell in = core.end[pc];
		struct operands found = evaluate_carefully(m, core, pc);
		uses[pc] |= RAN;
		seen.reach += touch(uses + via(m, core, pc, in.word >> 3 & 7, in.field[0]));
		seen.reach += touch(uses + via(m, core, pc, in.word & 7, in.field[1]));
		seen.reach += touch(uses + found.a.at);
		seen.reach += touch(uses + found.b.at);
		seen.reach += touch(uses + found.target);
		if (!act((struct turn){core, side, now, pc}, in.word, found)) side->queued--;
	}
	seen.processes = side->queued;
	return seen;
}
