// What Go calls.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_SIDES = 36, BYTES_PER_LINE = 6 };

struct settings {
	int32_t sides, core_size, cycles, processes, length, pspace_size, read_limit, write_limit, overtime;
	bool keeps_fetched_immediate;
};

struct seating {
	uint16_t first, offsets[MAX_SIDES];
};

struct ending {
	uint64_t survivors;
	int64_t turns;
};

struct machine;

// redcode_new gives a machine, or NULL when memory has run out.
struct machine *redcode_new(struct settings settings);

// redcode_core gives a machine's first cell, which is also the block to free.
void *redcode_core(struct machine *m);

// redcode_load gives a side its warrior, for all later battles.
void redcode_load(struct machine *m, int side, const uint8_t *code, int lines, int start);

// redcode_play plays seatings for some milliseconds at most, and counts those that
// it finished. With resume, it carries on the battle that it last broke off.
int redcode_play(struct machine *m, uint16_t *pspace, const uint8_t *homes, bool play_out, bool resume,
	const struct seating *seatings, int count, struct ending *endings);
