// The state of a battle, as C and assembly both see it.
#pragma once

#if defined(__x86_64__) && defined(__linux__) && !defined(PORTABLE)
#define HAS_THREADED_TURNS 1
#endif

// The numbering is that of package redcode.
#define OP_DAT 0
#define OP_MOV 1
#define OP_ADD 2
#define OP_SUB 3
#define OP_MUL 4
#define OP_DIV 5
#define OP_MOD 6
#define OP_JMP 7
#define OP_JMZ 8
#define OP_JMN 9
#define OP_DJN 10
#define OP_SPL 11
#define OP_SLT 12
#define OP_CMP 13
#define OP_SEQ 14
#define OP_SNE 15
#define OP_NOP 16
#define OP_LDP 17
#define OP_STP 18
#define OPCODES 19

#define MOD_F 0
#define MOD_A 1
#define MOD_B 2
#define MOD_AB 3
#define MOD_BA 4
#define MOD_X 5
#define MOD_I 6

#define DIRECT 0
#define IMMEDIATE 1
#define INDIRECT_B 2
#define PREDECREMENT_B 3
#define POSTINCREMENT_B 4
#define INDIRECT_A 5
#define PREDECREMENT_A 6
#define POSTINCREMENT_A 7

// Where assembly finds the members of struct machine and struct side.
#define AT_NOW 0
#define AT_END 8
#define AT_SIDE 16
#define AT_FULL 24
#define AT_SIZE 32
#define AT_LAST 36
#define AT_ZERO 40
#define AT_PSPACE_SIZE 44
#define AT_QUEUED 0
#define AT_NEXT 8
#define AT_PSPACE 16
#define AT_LAST_RESULT 24

#ifndef __ASSEMBLER__

#include <stddef.h>

#include "kernel.h"

//  byte 0    2    4      6
//      | A  | B  | word | handler |     word = opcode<<9 | modifier<<6 | A-mode<<3 | B-mode
//
// The handler follows from the word and the settings, and is 0 for an empty cell.
struct cell {
	_Alignas(8) uint16_t field[2];
	uint16_t word, handler;
};

// A slot of the schedule is the address that a turn will run.
typedef int32_t slot;

struct side {
	ptrdiff_t queued;  // how far its first free slot lies past its next turn: processes times stride
	struct side *next; // the living side that moves after it
	uint16_t *pspace, *last_result;
	struct cell *program;
	int32_t lines, start;
};

// The core lies just before this, and the schedule just after.
struct machine {
	slot *now, *end;   // the next turn to play, and the one that ends the slice
	struct side *side; // whose turn is next
	ptrdiff_t full;    // the most that a side may have queued
	uint32_t size, last, zero, pspace_size;
	intptr_t first;   // the address of the first cell
	ptrdiff_t stride; // the slots in a row: one for each living side

	// For each distance from an instruction, the one that the limit folds it to.
	// They are NULL under rules that need no careful handler.
	uint16_t *read_fold, *write_fold;

	struct settings settings;
	bool (*play_slice)(struct machine *);
	int32_t slice;             // cycles
	int32_t lethal;            // where a word that can kill was last seen
	int64_t turns, turns_left; // the latter is 0 between battles
	uint64_t survivors;
	struct side sides[MAX_SIDES];
	slot schedule[];
};

#ifdef HAS_THREADED_TURNS
#define LIES_AT(type, member, offset) _Static_assert(offsetof(struct type, member) == offset, #member)
LIES_AT(machine, now, AT_NOW);
LIES_AT(machine, end, AT_END);
LIES_AT(machine, side, AT_SIDE);
LIES_AT(machine, full, AT_FULL);
LIES_AT(machine, size, AT_SIZE);
LIES_AT(machine, last, AT_LAST);
LIES_AT(machine, zero, AT_ZERO);
LIES_AT(machine, pspace_size, AT_PSPACE_SIZE);
LIES_AT(side, queued, AT_QUEUED);
LIES_AT(side, next, AT_NEXT);
LIES_AT(side, pspace, AT_PSPACE);
LIES_AT(side, last_result, AT_LAST_RESULT);
#endif

// core_end is what addresses, which are negative, count from.
static inline struct cell *core_end(struct machine *m) { return (struct cell *)m; }

// redcode_handler chooses the code that redcode_turns runs for a word.
uint16_t redcode_handler(const struct machine *m, uint16_t word);

// Each plays the turns from now to end, and leaves now and side at the next one.
// If a side dies, it leaves them at that turn instead, and returns true.
bool redcode_turns(struct machine *m);
bool redcode_threaded_turns(struct machine *m); // for whole rows of a duel with no careful handler

#endif
