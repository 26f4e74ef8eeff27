// The state of a battle.
#pragma once

#include <stddef.h>

#include "kernel.h"

// The numbering is that of package redcode.
enum {
	OP_DAT, OP_MOV, OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_MOD, OP_JMP, OP_JMZ, OP_JMN,
	OP_DJN, OP_SPL, OP_SLT, OP_CMP, OP_SEQ, OP_SNE, OP_NOP, OP_LDP, OP_STP, OPCODES,
};
enum { MOD_F, MOD_A, MOD_B, MOD_AB, MOD_BA, MOD_X, MOD_I };
enum { DIRECT, IMMEDIATE, INDIRECT_B, PREDECREMENT_B, POSTINCREMENT_B, INDIRECT_A, PREDECREMENT_A, POSTINCREMENT_A };

// A slot of the schedule is the address that a turn will run.
typedef int32_t slot;

struct side {
	ptrdiff_t queued;  // how far its first free slot lies past its next turn: processes times stride
	struct side *next; // the living side that moves after it
	uint16_t *pspace, *last_result;
	struct program program;
};

// The core lies just before this, and the schedule just after.
struct machine {
	slot *now, *end;   // the next turn to play, and the one that ends the slice
	struct side *side; // whose turn is next
	ptrdiff_t full;    // the most that a side may have queued
	uint32_t size, pspace_size;
	intptr_t first;   // the address of the first cell
	ptrdiff_t stride; // the slots in a row: one for each living side

	// For each distance from an instruction, the one that the limit folds it to.
	// They are NULL in battles that need no careful handler.
	uint16_t *read_fold, *write_fold;

	struct settings settings;
	int32_t slice;             // cycles
	int32_t lethal;            // where a word that can kill was last seen
	int64_t turns, turns_left; // the latter is 0 between battles
	uint64_t survivors;
	struct side sides[MAX_SIDES];
	slot schedule[];
};

// core_end is what addresses, which are negative, count from.
static inline struct cell *core_end(struct machine *m) { return (struct cell *)m; }

// redcode_begin empties the core, and seats the warriors.
void redcode_begin(struct machine *m, const struct seating *seating);

// redcode_turns plays from now to end, and leaves now and side at the next turn.
// If a side dies, it leaves them at that turn instead, and returns true.
bool redcode_turns(struct machine *m);
