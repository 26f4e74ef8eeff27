// Evaluating an instruction's operands.
#pragma once

#include <string.h>

#include "machine.h"

#define INLINE static inline __attribute__((always_inline))

// A core is the part of a machine that stays in registers.
struct core {
	struct cell *end;
	intptr_t first; // the address of the first cell: minus the size
	uintptr_t size;
};

// An operand is a cell's address, and what it held when it was found. Only MOV.I
// uses the whole, since a wide load must wait for a recent store to one field.
struct operand {
	intptr_t at;
	uint32_t field[2];
	uint64_t whole;
};

struct operands {
	struct operand a, b;
	intptr_t target; // where the instruction writes: b.at, unless there are limits
};

INLINE intptr_t advance(struct core core, intptr_t at, uintptr_t by) {
	intptr_t sum = at + by, wrapped = sum + core.first;
	return sum < 0 ? sum : wrapped;
}

// reduce takes a number that is less than twice the size.
INLINE uintptr_t reduce(struct core core, uintptr_t number) { return number >= core.size ? number + core.first : number; }

INLINE uintptr_t decremented(struct core core, uintptr_t number) { return (number == 0 ? core.size : number) - 1; }

INLINE uintptr_t incremented(struct core core, uintptr_t number) { return number + 1 >= core.size ? 0 : number + 1; }

#define DECREMENTS(mode) ((mode) == PREDECREMENT_A || (mode) == PREDECREMENT_B)
#define INCREMENTS(mode) ((mode) == POSTINCREMENT_A || (mode) == POSTINCREMENT_B)
#define CHANGES_CORE(mode) (DECREMENTS(mode) || INCREMENTS(mode))

INLINE struct operand read_cell(struct core core, intptr_t at) {
	struct operand found = {at, {core.end[at].field[0], core.end[at].field[1]}, 0};
	memcpy(&found.whole, &core.end[at], sizeof found.whole);
	return found;
}

INLINE struct operand follow(struct core core, intptr_t pc, int mode, uintptr_t number) {
	intptr_t at = mode == IMMEDIATE ? pc : advance(core, pc, number);
	if (mode == IMMEDIATE || mode == DIRECT) return read_cell(core, at);
	uint16_t *pointer = &core.end[at].field[mode < INDIRECT_A];
	uintptr_t onward = *pointer;
	if (DECREMENTS(mode)) *pointer = onward = decremented(core, onward);
	struct operand found = read_cell(core, advance(core, at, onward));
	if (INCREMENTS(mode)) *pointer = incremented(core, onward);
	return found;
}

// Each mode has a function of its own, named by its number. The compiler then
// simplifies it once, and not again in every handler, which would take far longer.
#define DEFINE_FOLLOW(mode) \
	INLINE struct operand follow_##mode(struct core core, intptr_t pc, uintptr_t number) { return follow(core, pc, mode, number); }
DEFINE_FOLLOW(0) DEFINE_FOLLOW(1) DEFINE_FOLLOW(2) DEFINE_FOLLOW(3)
DEFINE_FOLLOW(4) DEFINE_FOLLOW(5) DEFINE_FOLLOW(6) DEFINE_FOLLOW(7)

// EVALUATE reads the B-number before the A-operand can change it.
#define EVALUATE(found, core, pc, a_mode, b_mode) { \
	uintptr_t b_number = core.end[pc].field[1]; \
	found.a = follow_##a_mode(core, pc, core.end[pc].field[0]); \
	found.b = follow_##b_mode(core, pc, b_number); \
	found.target = found.b.at; \
}

// follow_carefully is follow within the limits. It also gives the cell to write.
INLINE struct operand follow_carefully(const struct machine *m, struct core core, intptr_t pc, int mode, uintptr_t number, intptr_t *target) {
	if (mode == IMMEDIATE) return read_cell(core, *target = pc);
	uintptr_t write = m->write_fold[number], read = CHANGES_CORE(mode) ? write : m->read_fold[number];
	uint16_t *pointer = &core.end[advance(core, pc, read)].field[mode < INDIRECT_A];
	if (DECREMENTS(mode)) *pointer = decremented(core, *pointer);
	if (mode != DIRECT) {
		read = m->read_fold[reduce(core, read + *pointer)];
		write = m->write_fold[reduce(core, write + *pointer)];
	}
	*target = advance(core, pc, write);
	struct operand found = read_cell(core, advance(core, pc, read));
	if (INCREMENTS(mode)) *pointer = incremented(core, *pointer);
	return found;
}

// evaluate_carefully is EVALUATE for any modes, under any settings.
INLINE struct operands evaluate_carefully(const struct machine *m, struct core core, intptr_t pc) {
	struct operand fetched = read_cell(core, pc);
	int a_mode = core.end[pc].word >> 3 & 7, b_mode = core.end[pc].word & 7;
	struct operands found;
	found.a = follow_carefully(m, core, pc, a_mode, fetched.field[0], &found.target);
	found.b = follow_carefully(m, core, pc, b_mode, fetched.field[1], &found.target);
	if (b_mode == IMMEDIATE && m->settings.keeps_fetched_immediate) found.b = fetched;
	return found;
}
