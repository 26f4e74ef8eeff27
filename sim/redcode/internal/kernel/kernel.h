// What Go calls.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct settings {
	int32_t core_size, cycles, processes, distance, pspace_size;
	bool portable;
};

struct ending {
	int64_t turns;
	uint8_t outcome;
};

struct machine;

// redcode_new gives a machine, or NULL when memory has run out.
struct machine *redcode_new(struct settings settings);

// redcode_core gives a machine's first cell, which is also the block to free.
void *redcode_core(struct machine *m);

// redcode_play plays starts for some milliseconds at most, and counts those that
// it finished. With resume, it carries on the battle that it last broke off.
int redcode_play(struct machine *m,
	const uint8_t *a_code, int a_bytes, int a_start,
	const uint8_t *b_code, int b_bytes, int b_start,
	uint16_t *pspace, bool shared, bool play_out, bool resume,
	const intptr_t *starts, int count, struct ending *endings);
