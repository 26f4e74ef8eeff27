// The state of a battle, as C and assembly both see it. Here side 0 is the one
// that moves first.
#pragma once

#if defined(__x86_64__) && defined(__linux__)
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

// What playing a slice returns.
#define SIDE_0_DIED 0
#define SIDE_1_DIED 1
#define BOTH_LIVE 2

// Where assembly finds the members of struct machine.
#define AT_NOW 0
#define AT_END 8
#define AT_TAIL 16
#define AT_PSPACE 32
#define AT_LAST_RESULT 48
#define AT_FULL 64
#define AT_SIZE 72
#define AT_LAST 76
#define AT_ZERO 80
#define AT_PSPACE_SIZE 84

#ifndef __ASSEMBLER__

#include <stddef.h>

#include "kernel.h"

//  byte 0    2    4      6
//      | A  | B  | word | 0 |     word = opcode<<9 | modifier<<6 | A-mode<<3 | B-mode
struct cell {
	_Alignas(8) uint16_t field[2];
	uint16_t word, unused;
};

// A row of the schedule is two slots: the addresses that the sides will run.
typedef int32_t slot;

// The core lies just before this, and the schedule just after.
struct machine {
	slot *now, *end; // the next row to play, and the row that ends the slice
	slot *tail[2];   // each side's first free slot
	uint16_t *pspace[2], *last_result[2];
	int64_t full; // the bytes of schedule that a side may fill
	uint32_t size, last, zero, pspace_size;

	struct settings settings;
	int (*play_slice)(struct machine *);
	int32_t slice;       // cycles
	int32_t cycles_left; // 0 between battles
	int32_t lethal;      // where a word that can kill was last seen
	slot schedule[];
};

#define LIES_AT(member, offset) _Static_assert(offsetof(struct machine, member) == offset, #member)
#ifdef HAS_THREADED_TURNS
LIES_AT(now, AT_NOW);
LIES_AT(end, AT_END);
LIES_AT(tail, AT_TAIL);
LIES_AT(pspace, AT_PSPACE);
LIES_AT(last_result, AT_LAST_RESULT);
LIES_AT(full, AT_FULL);
LIES_AT(size, AT_SIZE);
LIES_AT(last, AT_LAST);
LIES_AT(zero, AT_ZERO);
LIES_AT(pspace_size, AT_PSPACE_SIZE);
#endif

// core_end is what addresses, which are negative, count from.
static inline struct cell *core_end(struct machine *m) { return (struct cell *)m; }

// Each plays the rows from now to end. If both sides live, it leaves now and the
// tails ready for the next slice.
int redcode_threaded_turns(struct machine *m);
int redcode_portable_turns(struct machine *m);

#endif
