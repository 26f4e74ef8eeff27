//go:build cgo && !purego

// A battle leaps for as long as that pays, is interpreted for a stretch when it
// does not, and then tries again. These choices affect its speed, never its result.

#include "battle.h"

#include <string.h>

#include "interpret.h"
#include "turn.h"

#ifndef STAT
#define STAT(x, n)
#endif
#ifndef T1
#define T1 1500
#endif
#ifndef T2
#define T2 300
#endif
#ifndef T3
#define T3 3000
#endif
#ifndef T4
#define T4 512
#endif
#ifndef T5
#define T5 4096
#endif
// All in turns of the interpreter.
enum {
    OPENING_CREDIT = T1,
    RETRY_CREDIT = T2,
    MOST_CREDIT = T3,
    FIRST_STRETCH = T4,
    LONGEST_STRETCH = T5,
    CYCLE_COST = 8,
    LEAP_COST = 60,
};

// step_to_loops plays at least `cycles` cycles through the journal, and then on
// until the sides in the set `unsettled` have each shown a sign of looping.
static Verdict step_to_loops(Arena *arena, Sides *sides, uint32_t cycles, unsigned unsettled) {
    Journal *journal = &arena->journal;
    Cell previous[2] = {{0}, {0}};
    for (uint32_t done = 0; (done < cycles || unsettled) && journal->credit > 0; done++) {
        if (sides->now == arena->end) return TIE;
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            const uint32_t pc = sides->pc[side];
            const Cell instruction = read_cell(journal, pc);
            if (opcode_of(instruction.kind) == DAT) return death_of(side);
            const Turn turn = plan_turn(journal, instruction, pc, sides->origin[side]);
            if (turn.writes) write_cell(journal, turn.target, turn.written);
            bool jumped = ((turn.next - pc - 1) & journal->core.mask) > 1;
            bool repeated = instruction.fields == previous[side].fields && instruction.kind == previous[side].kind;
            if (jumped || repeated) unsettled &= ~(1u << side);
            previous[side] = instruction;
            sides->pc[side] = turn.next;
        }
        sides->now += 2;
        journal->credit -= CYCLE_COST;
        STAT(stepped, 2);
    }
    return UNDECIDED;
}

static void advance(Arena *arena, Sides *sides, uint32_t time) {
    const uint32_t turns = time - sides->now;
    for (int side = 0; side < 2; side++) {
        const Orbit *orbit = &arena->orbits[side];
        sides->pc[side] = walk_at(orbit->pcs[turns % orbit->period / 2], turns / orbit->period, arena->journal.core.mask);
    }
    sides->now = time;
}

// leap_on plays through the journal until the battle ends or the credit does.
static Verdict leap_on(Arena *arena, Sides *sides) {
    enum { BOTH = 3 };
    Journal *journal = &arena->journal;
    uint32_t cycles = 0;
    unsigned unsettled = BOTH, patient = 0;
    for (;;) {
        Verdict verdict = step_to_loops(arena, sides, cycles, unsettled);
        if (verdict != UNDECIDED || journal->credit <= 0) return verdict;

        STAT(surveys, 1);
        if (!koth_survey(journal, sides, 0, patient & 1, &arena->orbits[0]) ||
            !koth_survey(journal, sides, 1, patient & 2, &arena->orbits[1])) {
            journal->stream_count = journal->past_streams;
            cycles = 2 * cycles + 3, unsettled = BOTH, patient = 0;
            STAT(failed, 1);
            continue;
        }
        const uint32_t horizon = koth_horizon(journal, arena->orbits, sides->now, arena->end), landing = horizon & ~1u;
        if (overdrawn(journal)) return UNDECIDED;
        if (landing == arena->end) return TIE;
        STAT(leaps, 1);
        if (landing > sides->now) {
            koth_end_leap(journal, landing);
            int32_t credit = journal->credit + (int32_t)(landing - sides->now);
            journal->credit = credit < MOST_CREDIT ? credit : MOST_CREDIT;
            advance(arena, sides, landing);
        } else {
            journal->stream_count = journal->past_streams;
        }
        journal->credit -= LEAP_COST;
        // A side that leaves a counted loop may be at the top of an outer one.
        patient = (horizon == arena->orbits[0].expires) | (horizon == arena->orbits[1].expires) << 1;
        cycles = patient ? 1 : 3, unsettled = patient ? 0 : BOTH;
    }
}

// fight plays a battle, and says whether the journal can still undo all of it.
static Verdict fight(Arena *arena, Sides sides, bool *undoable) {
    Journal *journal = &arena->journal;
    journal->credit = OPENING_CREDIT;
    *undoable = true;
    for (uint32_t stretch = FIRST_STRETCH;; stretch = least(2 * stretch, LONGEST_STRETCH)) {
        const Sides checkpoint = sides;
        Verdict verdict = leap_on(arena, &sides);
        if (verdict != UNDECIDED && !overdrawn(journal)) return verdict;

        const uint32_t until = least(sides.now + stretch, arena->end);
        if (journal->stream_count > 0 || overdrawn(journal)) {
            koth_undo(journal);
            STAT(redone, sides.now - checkpoint.now);
            sides = checkpoint;
        } else {
            koth_keep(journal);
        }
        STAT(dirty, *undoable);
        *undoable = false;
        if (sides.now == arena->end) return TIE;
        STAT(stretches, 1);
        STAT(interpreted, until - sides.now);
        verdict = koth_interpret(&journal->core, &sides, until);
        if (verdict != UNDECIDED) return verdict;
        if (sides.now == arena->end) return TIE;
        journal->credit = RETRY_CREDIT;
    }
}

static void load(Core *core, uint32_t origin, const uint8_t *code, uint32_t lines) {
    for (uint32_t line = 0; line < lines; line++, code += BYTES_PER_LINE) {
        Fields fields;
        memcpy(&fields, code + 1, sizeof fields);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        fields = __builtin_bswap64(fields);
#endif
        put(core, origin + line, (Cell){fields, code[0]});
    }
}

static void erase(Core *core, uint32_t origin, uint32_t lines) {
    memset(core->fields + origin, 0, lines * sizeof *core->fields);
    memset(core->kinds + origin, 0, lines * sizeof *core->kinds);
}

void koth_play(Arena *arena, const uint8_t *a, uint32_t a_lines, const uint8_t *b, uint32_t b_lines, Start *starts, uint32_t count) {
    Core *core = &arena->journal.core;
    koth_keep(&arena->journal);
    load(core, 0, a, a_lines);
    for (Start *start = starts; start < starts + count; start++) {
        load(core, start->offset, b, b_lines);
        Sides sides = {0};
        sides.pc[!start->first] = sides.origin[!start->first] = start->offset;
        bool undoable;
        Verdict verdict = fight(arena, sides, &undoable);
        start->outcome = start->first ? WIN - verdict : verdict;

        koth_undo(&arena->journal);
        if (undoable) {
            erase(core, start->offset, b_lines);
        } else {
            erase(core, 0, core->mask + 1);
            load(core, 0, a, a_lines);
        }
    }
    erase(core, 0, a_lines);
}
