//go:build cgo && !purego

// Setting up battles, playing them slice by slice, and proving ties.

#include <stdlib.h>
#include <string.h>

#include "machine.h"

enum outcome { LOSS, TIE, WIN, UNFINISHED };

enum {
	// The schedule slides back no more often than this many cycles.
	LEAST_SLIDE = 1024,
	// About this many cycles pass before Go can notice a cancelled context.
	CYCLES_PER_CALL = 1 << 19,
};

struct program {
	const uint8_t *code;
	int bytes, start;
};

static inline int32_t min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t max(int32_t a, int32_t b) { return a > b ? a : b; }

struct machine *redcode_new(struct settings settings) {
	// Looking for a tie costs as much as a few turns, and one is seldom provable
	// before the warriors have had time to cover the core.
	int32_t slice = 48 + settings.core_size / 4;
	size_t rows = (size_t)max(settings.processes, LEAST_SLIDE) + slice + settings.processes + 2;
	struct cell *core = calloc(1, settings.core_size * sizeof(struct cell) + sizeof(struct machine) + rows * 2 * sizeof(slot));
	if (!core) return NULL;

	struct machine *m = (struct machine *)(core + settings.core_size);
	m->settings = settings;
	m->slice = slice;
	m->full = (int64_t)settings.processes * 2 * sizeof(slot);
	m->size = settings.core_size;
	m->last = settings.core_size - 1;
	m->pspace_size = settings.pspace_size;
	m->play_slice = redcode_portable_turns;
#ifdef HAS_THREADED_TURNS
	if (!settings.portable) m->play_slice = redcode_threaded_turns;
#endif
	return m;
}

void *redcode_core(struct machine *m) { return core_end(m) - m->size; }

static inline uint16_t little_endian(const uint8_t *bytes) { return bytes[0] | bytes[1] << 8; }

static void load(struct machine *m, int side, struct program program, int32_t offset) {
	int32_t size = m->size;
	struct cell *cell = core_end(m) - size + offset;
	for (const uint8_t *in = program.code; in < program.code + program.bytes; in += 6)
		*cell++ = (struct cell){{little_endian(in + 2), little_endian(in + 4)}, little_endian(in), 0};
	slot pc = offset + program.start - size;
	m->schedule[side] = pc < 0 ? pc : pc - size;
	m->tail[side] = m->schedule + 2 + side;
}

static void begin(struct machine *m, struct program a, struct program b, intptr_t start) {
	memset(redcode_core(m), 0, m->size * sizeof(struct cell));
	load(m, start % 2, a, 0);
	load(m, 1 - start % 2, b, m->settings.distance + start / 2);
	m->now = m->schedule;
	m->cycles_left = m->settings.cycles;
	m->lethal = -1;
}

static inline int32_t processes(struct machine *m, int side) { return (m->tail[side] - m->now) / 2; }

static inline bool can_kill(struct cell cell) {
	return (1 << OP_DAT | 1 << OP_DIV | 1 << OP_MOD) >> (cell.word >> 9) & 1;
}

// any_can_kill goes on round the core from the last such word that it found,
// which is usually still there. Once there is none, no MOV can bring one back.
static bool any_can_kill(struct machine *m) {
	int32_t at = m->lethal, size = m->size;
	for (int32_t unseen = size; !can_kill(core_end(m)[at]); at = at == -size ? -1 : at - 1)
		if (--unseen == 0) return false;
	m->lethal = at;
	return true;
}

static bool must_tie(struct machine *m) {
	// A side loses at most one process a cycle.
	return min(processes(m, 0), processes(m, 1)) > m->cycles_left || !any_can_kill(m);
}

// slide moves the live rows back to the start of the schedule, once that costs
// no more than a row for each cycle played. The schedule then stays in cache.
static void slide(struct machine *m) {
	ptrdiff_t played = m->now - m->schedule;
	int32_t rows = max(processes(m, 0), processes(m, 1));
	if (played / 2 < max(rows, LEAST_SLIDE)) return;
	memmove(m->schedule, m->now, (size_t)rows * 2 * sizeof(slot));
	m->now -= played;
	m->tail[0] -= played;
	m->tail[1] -= played;
}

// fight plays on until the battle ends or the budget of cycles is spent. The
// outcome is side 0's.
static enum outcome fight(struct machine *m, bool play_out, int32_t *budget) {
	while (*budget > 0) {
		int32_t cycles = min(m->slice, m->cycles_left);
		m->end = m->now + 2 * cycles;
		m->cycles_left -= cycles;
		*budget -= cycles;
		int verdict = m->play_slice(m);
		if (verdict != BOTH_LIVE) return verdict == SIDE_0_DIED ? LOSS : WIN;
		if (m->cycles_left == 0 || (!play_out && must_tie(m))) return TIE;
		slide(m);
	}
	return UNFINISHED;
}

static void seat_pspace(struct machine *m, uint16_t *pspace, bool shared, int a_side) {
	m->pspace[a_side] = m->last_result[a_side] = pspace;
	m->last_result[1 - a_side] = pspace + m->pspace_size;
	m->pspace[1 - a_side] = shared ? pspace : pspace + m->pspace_size;
}

// record leaves in each side's P-space the number of survivors, or 0 if it died.
static void record(struct machine *m, enum outcome outcome) {
	uint16_t two = m->size > 2 ? 2 : 0;
	*m->last_result[0] = outcome == TIE ? two : outcome == WIN;
	*m->last_result[1] = outcome == TIE ? two : outcome == LOSS;
}

int redcode_play(struct machine *m,
	const uint8_t *a_code, int a_bytes, int a_start,
	const uint8_t *b_code, int b_bytes, int b_start,
	uint16_t *pspace, bool shared, bool play_out, bool resume,
	const intptr_t *starts, int count, struct ending *endings) {
	struct program a = {a_code, a_bytes, a_start}, b = {b_code, b_bytes, b_start};
	int32_t budget = CYCLES_PER_CALL;
	if (!resume) m->cycles_left = 0;
	for (int done = 0; done < count; done++) {
		int a_side = starts[done] % 2;
		if (m->cycles_left == 0) begin(m, a, b, starts[done]);
		seat_pspace(m, pspace, shared, a_side);
		enum outcome outcome = fight(m, play_out, &budget);
		if (outcome == UNFINISHED) return done;
		int64_t turns = 2 * (int64_t)m->settings.cycles;
		if (outcome != TIE) turns -= 2 * (int64_t)m->cycles_left + (m->end - m->now) - (outcome == LOSS ? 1 : 2);
		m->cycles_left = 0;
		record(m, outcome);
		endings[done] = (struct ending){turns, a_side == 0 ? outcome : WIN - outcome};
	}
	return count;
}
