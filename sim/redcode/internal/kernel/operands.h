// Evaluating an instruction's operands. The modes are constants wherever these are used.
#pragma once

#include <string.h>

#include "machine.h"

#define INLINE static inline __attribute__((always_inline))

// An operand is a cell's address, and what it held when it was found. The fields
// are also read one by one, since a wider load must wait for a recent store to one.
struct operand {
	intptr_t at;
	uint32_t field[2];
	uint64_t whole;
};

struct operands {
	struct operand a, b;
	intptr_t target; // where the instruction writes: b.at, unless there are limits
};

INLINE intptr_t advance(intptr_t at, uintptr_t by, intptr_t size) {
	at += by;
	return at < 0 ? at : at - size;
}

// reduce takes a number that is less than twice the size.
INLINE uint32_t reduce(uint32_t number, uint32_t size) { return number >= size ? number - size : number; }

INLINE uint32_t decremented(uint32_t number, uint32_t size) { return (number == 0 ? size : number) - 1; }

INLINE uint32_t incremented(uint32_t number, uint32_t size) { return number + 1 == size ? 0 : number + 1; }

INLINE bool decrements(int mode) { return mode == PREDECREMENT_A || mode == PREDECREMENT_B; }

INLINE bool increments(int mode) { return mode == POSTINCREMENT_A || mode == POSTINCREMENT_B; }

INLINE bool changes_core(int mode) { return decrements(mode) || increments(mode); }

INLINE struct operand read_cell(const struct cell *core, intptr_t at) {
	struct operand found = {at, {core[at].field[0], core[at].field[1]}, 0};
	memcpy(&found.whole, &core[at], sizeof found.whole);
	return found;
}

// follow evaluates the operand that has this mode and number.
INLINE struct operand follow(struct cell *core, intptr_t size, intptr_t pc, int mode, uint32_t number) {
	if (mode == IMMEDIATE) return read_cell(core, pc);
	intptr_t at = advance(pc, number, size);
	if (mode == DIRECT) return read_cell(core, at);
	uint16_t *pointer = &core[at].field[mode < INDIRECT_A];
	uint32_t onward = *pointer;
	if (decrements(mode)) *pointer = onward = decremented(onward, size);
	struct operand found = read_cell(core, advance(at, onward, size));
	if (increments(mode)) *pointer = incremented(onward, size);
	return found;
}

INLINE struct operands evaluate(struct cell *core, intptr_t size, intptr_t pc, int a_mode, int b_mode) {
	uint32_t a_number = core[pc].field[0], b_number = core[pc].field[1];
	struct operand a = follow(core, size, pc, a_mode, a_number), b = follow(core, size, pc, b_mode, b_number);
	return (struct operands){a, b, b.at};
}

// follow_carefully is follow within the limits. It also gives the cell to write.
INLINE struct operand follow_carefully(struct machine *m, intptr_t size, intptr_t pc, int mode, uint32_t number, intptr_t *target) {
	struct cell *core = core_end(m);
	*target = pc;
	if (mode == IMMEDIATE) return read_cell(core, pc);
	uint32_t write = m->write_fold[number], read = changes_core(mode) ? write : m->read_fold[number];
	uint16_t *pointer = &core[advance(pc, read, size)].field[mode < INDIRECT_A];
	if (decrements(mode)) *pointer = decremented(*pointer, size);
	if (mode != DIRECT) {
		read = m->read_fold[reduce(read + *pointer, size)];
		write = m->write_fold[reduce(write + *pointer, size)];
	}
	*target = advance(pc, write, size);
	struct operand found = read_cell(core, advance(pc, read, size));
	if (increments(mode)) *pointer = incremented(*pointer, size);
	return found;
}

// evaluate_carefully is evaluate under any settings.
INLINE struct operands evaluate_carefully(struct machine *m, intptr_t size, intptr_t pc, int a_mode, int b_mode) {
	struct operand fetched = read_cell(core_end(m), pc);
	struct operands found;
	found.a = follow_carefully(m, size, pc, a_mode, fetched.field[0], &found.target);
	found.b = follow_carefully(m, size, pc, b_mode, fetched.field[1], &found.target);
	if (b_mode == IMMEDIATE && changes_core(a_mode) && m->settings.keeps_fetched_immediate) found.b = fetched;
	return found;
}
