//go:build cgo && !purego

// Setting up battles, playing them slice by slice, and proving ties.

#include <stdlib.h>
#include <string.h>

#include "machine.h"

enum {
	// The schedule slides back no more often than this many cycles.
	LEAST_SLIDE = 1024,
	// About this many turns pass before Go can notice a cancelled context.
	TURNS_PER_CALL = 1 << 20,
};

static inline int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }

static uint16_t *fill_folds(uint16_t *folds, int32_t size, int32_t limit) {
	for (int32_t distance = 0; distance < size; distance++) {
		int32_t within = distance % limit;
		folds[distance] = within > limit / 2 ? within + size - limit : within;
	}
	return folds;
}

struct machine *redcode_new(struct settings settings) {
	int32_t size = settings.core_size;
	// Looking for a tie costs as much as a few turns, and one is seldom provable
	// before the warriors have had time to cover the core.
	int32_t slice = 48 + size / 4;
	size_t rows = (size_t)max(settings.processes, LEAST_SLIDE) + slice + settings.processes + 4;
	size_t slots = (rows & ~(size_t)1) * settings.sides; // even, so that the programs after them are aligned
	size_t lines = (size_t)settings.sides * settings.length;
	struct cell *core = calloc(1, (size + lines) * sizeof(struct cell) + sizeof(struct machine) + slots * sizeof(slot) + 2 * size * sizeof(uint16_t));
	if (!core) return NULL;

	struct machine *m = (struct machine *)(core + size);
	m->settings = settings;
	m->slice = slice;
	m->size = size;
	m->first = -size;
	m->pspace_size = settings.pspace_size;
	struct cell *programs = (struct cell *)(m->schedule + slots);
	for (int side = 0; side < settings.sides; side++) m->sides[side].program.cells = programs + side * settings.length;
	if (settings.sides == 1 || settings.read_limit < size || settings.write_limit < size || settings.keeps_fetched_immediate) {
		m->read_fold = fill_folds((uint16_t *)(programs + lines), size, settings.read_limit);
		m->write_fold = fill_folds(m->read_fold + size, size, settings.write_limit);
	}
	return m;
}

void *redcode_core(struct machine *m) { return core_end(m) - m->size; }

struct program *redcode_program(struct machine *m, int side) { return &m->sides[side].program; }

static void set_stride(struct machine *m, ptrdiff_t stride) {
	m->stride = stride;
	m->full = stride * m->settings.processes;
}

void redcode_begin(struct machine *m, const struct seating *seating) {
	int32_t size = m->size, sides = m->settings.sides;
	struct cell *core = redcode_core(m);
	memset(core, 0, size * sizeof *core);
	set_stride(m, sides);
	for (int turn = 0, index = seating->first; turn < sides; turn++) {
		struct side *side = &m->sides[index];
		int32_t offset = seating->offsets[index];
		for (int line = 0; line < side->program.lines; line++) core[offset + line] = side->program.cells[line];
		slot pc = offset + side->program.start - size;
		m->schedule[turn] = pc < 0 ? pc : pc - size;
		index = index + 1 == sides ? 0 : index + 1;
		side->queued = sides;
		side->next = &m->sides[index];
	}
	m->now = m->schedule;
	m->side = &m->sides[seating->first];
	m->survivors = ((uint64_t)1 << sides) - 1;
	m->turns = 0;
	m->turns_left = (int64_t)sides * m->settings.cycles;
	m->lethal = -1;
}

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

struct queues {
	ptrdiff_t shortest, longest; // in slots
};

static struct queues measure_queues(const struct machine *m) {
	struct queues queues = {m->side->queued, m->side->queued};
	for (const struct side *side = m->side->next; side != m->side; side = side->next)
		queues = (struct queues){min(queues.shortest, side->queued), max(queues.longest, side->queued)};
	return queues;
}

// slide moves the live rows back to the start of the schedule, once that costs
// no more than a row for each cycle played. The schedule then stays in cache.
static void slide(struct machine *m, ptrdiff_t live) {
	if (m->now - m->schedule < max(live, LEAST_SLIDE * m->stride)) return;
	memmove(m->schedule, m->now, live * sizeof(slot));
	m->now = m->schedule;
}

// drop_dead_side takes the column of the side whose turn it was out of the schedule.
static void drop_dead_side(struct machine *m) {
	struct side *dead = m->side, *last = dead;
	ptrdiff_t stride = m->stride, rows = measure_queues(m).longest / stride;
	for (ptrdiff_t row = 0; row < rows; row++)
		for (ptrdiff_t column = 1; column < stride; column++)
			m->schedule[row * (stride - 1) + column - 1] = m->now[row * stride + column];
	while (last->next != dead) {
		last = last->next;
		last->queued -= last->queued / stride;
	}
	m->side = last->next = dead->next;
	m->now = m->schedule;
	set_stride(m, stride - 1);
}

// fight plays on until the battle ends or the budget of turns is spent, and says
// whether it ended.
static bool fight(struct machine *m, bool play_out, int64_t *budget) {
	while (*budget > 0) {
		slot *from = m->now;
		m->end = from + min(m->slice * m->stride, m->turns_left);
		bool died = redcode_turns(m);
		ptrdiff_t played = m->now - from + died;
		m->turns += played;
		m->turns_left -= played;
		*budget -= played;
		if (died) {
			m->survivors ^= (uint64_t)1 << (m->side - m->sides);
			if (m->stride == 2) return true;
			m->turns_left -= m->turns_left / m->stride + 1;
			if (m->turns_left < 0) m->turns_left = m->settings.overtime;
			drop_dead_side(m);
		}
		struct queues queues = measure_queues(m);
		// A side loses at most one process in a row of the schedule.
		if (m->turns_left == 0 || (!play_out && (queues.shortest >= m->turns_left + m->stride || !any_can_kill(m)))) {
			m->turns += m->turns_left;
			return true;
		}
		slide(m, queues.longest);
	}
	return false;
}

// record leaves in each side's P-space the number of survivors, or 0 if it died.
static void record(struct machine *m) {
	uint32_t count = 0;
	for (uint64_t rest = m->survivors; rest != 0; rest &= rest - 1) count++;
	if (count == m->size) count = 0;
	for (int side = 0; side < m->settings.sides; side++) *m->sides[side].last_result = m->survivors >> side & 1 ? count : 0;
}

int redcode_play(struct machine *m, uint16_t *pspace, const uint8_t *homes, bool play_out, bool resume,
	const struct seating *seatings, int count, struct ending *endings) {
	for (int side = 0; side < m->settings.sides; side++) {
		m->sides[side].last_result = pspace + side * m->pspace_size;
		m->sides[side].pspace = pspace + homes[side] * m->pspace_size;
	}
	int64_t budget = TURNS_PER_CALL;
	if (!resume) m->turns_left = 0;
	for (int done = 0; done < count; done++) {
		if (m->turns_left == 0) redcode_begin(m, &seatings[done]);
		if (!fight(m, play_out, &budget)) return done;
		m->turns_left = 0;
		record(m);
		endings[done] = (struct ending){m->survivors, m->turns};
	}
	return count;
}
