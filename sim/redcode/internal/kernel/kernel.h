// What Go calls.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_SIDES = 36 };

struct settings {
	int32_t sides, core_size, cycles, processes, length, pspace_size, read_limit, write_limit, overtime;
	bool keeps_fetched_immediate;
};

//  byte 0    2    4      6
//      | A  | B  | word | handler |     word = opcode<<9 | modifier<<6 | A-mode<<3 | B-mode
//
// The handler follows from the word and the settings, and is 0 for an empty cell.
struct cell {
	_Alignas(8) uint16_t field[2];
	uint16_t word, handler;
};

// A program is a side's warrior. Its cells have room for the longest.
struct program {
	struct cell *cells;
	int32_t lines, start;
};

struct seating {
	uint16_t first, offsets[MAX_SIDES];
};

struct ending {
	uint64_t survivors;
	int64_t turns;
};

struct opening {
	int32_t cycles, peak, reach, processes;
};

// What a warrior does with a cell.
enum { TOUCHED = 1, RAN = 2 };

struct machine;

// redcode_new gives a machine, or NULL when memory has run out.
struct machine *redcode_new(struct settings settings);

// redcode_core gives a machine's first cell, which is also the block to free.
void *redcode_core(struct machine *m);

// redcode_program gives the place of a side's warrior, for the caller to fill.
struct program *redcode_program(struct machine *m, int side);

// redcode_handler chooses the code that runs a word.
uint16_t redcode_handler(const struct machine *m, uint16_t word);

// redcode_play plays seatings for some milliseconds at most, and counts those that
// it finished. With resume, it carries on the battle that it last broke off.
int redcode_play(struct machine *m, uint16_t *pspace, const uint8_t *homes, bool play_out, bool resume,
	const struct seating *seatings, int count, struct ending *endings);

// redcode_watch runs the warrior of a machine with one side, for no more cycles than a slice
// has. It marks the use of each cell.
struct opening redcode_watch(struct machine *m, uint16_t *pspace, int cycles, uint8_t *uses);
