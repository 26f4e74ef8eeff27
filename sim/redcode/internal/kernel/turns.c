//go:build cgo && !purego

// The turns of a battle.

// These passes find nothing to gain among hundreds of handlers, and would take
// most of GCC's time.
#ifndef __clang__
#pragma GCC optimize("no-thread-jumps", "no-tree-dominator-opts", "no-tree-pre", "no-code-hoisting", "no-tree-vrp", "no-gcse", "no-crossjumping", "no-tree-tail-merge", "no-tree-slp-vectorize")
#endif

#include "actions.h"

// A cell's handler is a family and a pair of modes. The first family is DAT's. The
// last has one handler, for the words that unusual settings affect.
#define NAME_FAMILY(op, modifier) op##_##modifier,
enum family { COMMON_ACTIONS(NAME_FAMILY) UNCOMMON, CAREFUL };

uint16_t redcode_handler(const struct machine *m, uint16_t word) {
	int op = word >> 9, a_mode = word >> 3 & 7, b_mode = word & 7;
	bool uses_a = op != OP_DAT, uses_b = op != OP_DAT && op != OP_JMP && op != OP_SPL;
	bool reads_fetched = m->settings.keeps_fetched_immediate && uses_b && b_mode == IMMEDIATE && CHANGES_CORE(a_mode);
	bool limited = m->settings.read_limit < m->settings.core_size || m->settings.write_limit < m->settings.core_size;
	if (word != 0 && (limited || reads_fetched)) return CAREFUL << 6;

	// Words that share a handler are easier to predict.
	if (!uses_a && !CHANGES_CORE(a_mode)) a_mode = DIRECT;
	if (!uses_b && !CHANGES_CORE(b_mode)) b_mode = DIRECT;
	enum family family = UNCOMMON;
#define FIND_FAMILY(op, modifier) case ACTION(OP_##op, MOD_##modifier): family = op##_##modifier; break;
	switch (actions[word >> 6]) { COMMON_ACTIONS(FIND_FAMILY) }
	return family << 6 | a_mode << 3 | b_mode;
}

#define EACH_B_MODE(X, a, ...) \
	X(a, 0, __VA_ARGS__) X(a, 1, __VA_ARGS__) X(a, 2, __VA_ARGS__) X(a, 3, __VA_ARGS__) \
	X(a, 4, __VA_ARGS__) X(a, 5, __VA_ARGS__) X(a, 6, __VA_ARGS__) X(a, 7, __VA_ARGS__)
#define EACH_PAIR_OF_MODES(X, ...) \
	EACH_B_MODE(X, 0, __VA_ARGS__) EACH_B_MODE(X, 1, __VA_ARGS__) EACH_B_MODE(X, 2, __VA_ARGS__) EACH_B_MODE(X, 3, __VA_ARGS__) \
	EACH_B_MODE(X, 4, __VA_ARGS__) EACH_B_MODE(X, 5, __VA_ARGS__) EACH_B_MODE(X, 6, __VA_ARGS__) EACH_B_MODE(X, 7, __VA_ARGS__)

#define HANDLER_ADDRESS(a_mode, b_mode, family) &&family##_##a_mode##b_mode,
#define COMMON_ADDRESSES(op, modifier) EACH_PAIR_OF_MODES(HANDLER_ADDRESS, op##_##modifier)

// Only MOV.I changes a word, so only it can make the next handler wrong.
#define ACT(op, modifier, found) \
	if (!do_##op((struct turn){core, side, now, pc}, MOD_##modifier, found)) goto process_died; \
	if (OP_##op == OP_MOV && MOD_##modifier == MOD_I && __builtin_expect(found.target == next_pc, 0)) goto next_was_overwritten; \
	goto turn_over;

#define COMMON_HANDLER(a_mode, b_mode, op, modifier) \
	op##_##modifier##_##a_mode##b_mode: { \
		struct operands found; \
		EVALUATE(found, core, pc, a_mode, b_mode) \
		ACT(op, modifier, found) \
	}
#define COMMON_HANDLERS(op, modifier) EACH_PAIR_OF_MODES(COMMON_HANDLER, op, modifier)

#define UNCOMMON_HANDLER(a_mode, b_mode, family) \
	family##_##a_mode##b_mode: EVALUATE(operands, core, pc, a_mode, b_mode) goto second_jump;

#define ACTION_CASE(op, modifier) \
	case ACTION(OP_##op, MOD_##modifier): \
		operands.a.whole = rebuilt(core, operands.a); \
		ACT(op, modifier, operands)

// rebuilt gives an operand's whole cell again, which saves carrying it over the second jump.
INLINE uint64_t rebuilt(struct core core, struct operand found) {
	struct cell cell = {{found.field[0], found.field[1]}, core.end[found.at].word, core.end[found.at].handler};
	memcpy(&found.whole, &cell, sizeof found.whole);
	return found.whole;
}

bool redcode_turns(struct machine *m) {
	static const void *const handlers[] = {
		COMMON_ACTIONS(COMMON_ADDRESSES)
		EACH_PAIR_OF_MODES(HANDLER_ADDRESS, UNCOMMON)
		&&careful,
	};
	const struct core core = {core_end(m), m->first, m->size};
	struct side *side = m->side;
	slot *now = m->now;
	struct operands operands;
	intptr_t pc = now[0], next_pc = now[1];
	const void *handler = handlers[core.end[pc].handler], *next_handler = handlers[core.end[next_pc].handler];
	goto *handler;

	COMMON_ACTIONS(COMMON_HANDLERS)
	EACH_PAIR_OF_MODES(UNCOMMON_HANDLER, UNCOMMON)
careful:
	operands = evaluate_carefully(m, core, pc);
second_jump:
	switch (actions[core.end[pc].word >> 6]) {
		ACTIONS(ACTION_CASE)
	default: __builtin_unreachable();
	}

next_was_overwritten:
	next_handler = handlers[core.end[next_pc].handler];
	goto turn_over;
process_died:
	side->queued -= m->stride;
	if (side->queued == 0) goto stop;
turn_over:
	// Most of a battle's time is lost to wrong guesses at the next handler. It is
	// looked up a whole turn ahead, so that a wrong guess is found out at once.
	now++;
	side = side->next;
	if (now == m->end) goto stop;
	pc = next_pc;
	handler = next_handler;
	next_pc = now[1];
	next_handler = handlers[core.end[next_pc].handler];
	goto *handler;

stop:
	m->now = now;
	m->side = side;
	return now != m->end;
}
