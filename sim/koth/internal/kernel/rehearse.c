//go:build cgo && !purego

#include "rehearse.h"

#include "turn.h"

enum { REHEARSAL_COST = 10, STEP_COST = 8 };

typedef struct {
    uint32_t start, pc, origin;
    Cell first;
    uint64_t visited; // addresses modulo 64, which is enough to notice a loop
} Actor;

INLINE Actor cast(Journal *journal, const Sides *sides, int side) {
    return (Actor){sides->pc[side], sides->pc[side], sides->origin[side], read_cell(journal, sides->pc[side]), 0};
}

// act plays a turn straight on the core, and notes in `before` what it overwrote.
INLINE bool act(Journal *journal, Actor *actor, bool patient, Guess *guess, Cell *before) {
    const Cell instruction = read_cell(journal, actor->pc);
    const uint64_t here = 1ull << actor->pc % 64;
    if (opcode_of(instruction.kind) == DAT || guess->steps == MAX_STEPS || (actor->visited & here && !patient)) return false;
    const Turn turn = plan_turn(journal, instruction, actor->pc, actor->origin);
    if (turn.writes) {
        before[guess->count] = read_cell(journal, turn.b.address);
        guess->writes[guess->count++].address = turn.b.address;
        put(&journal->core, turn.b.address, turn.written);
    }
    guess->steps++;
    actor->visited |= here, actor->pc = turn.next;
    return true;
}

INLINE bool is_back(Journal *journal, const Actor *actor) {
    return actor->pc == actor->start || same_cell(read_cell(journal, actor->pc), actor->first);
}

INLINE bool rehearse(Journal *journal, const Sides *sides, unsigned movers, unsigned ways, Guess *guess, Cell *before) {
    const bool both = movers == BOTH_SIDES;
    const int lead = has_side(movers, 0) ? 0 : 1;
    Actor first = cast(journal, sides, lead), second = both ? cast(journal, sides, 1) : first;
    const bool patient = ways & (PATIENT | TWICE);
    int rounds = ways & TWICE ? 2 : 1;
    do {
        if (!act(journal, &first, patient, guess, before)) return false;
        if (both && !act(journal, &second, patient, guess, before)) return false;
    } while (!is_back(journal, &first) || (both && !is_back(journal, &second)) || --rounds > 0);
    guess->cycles = guess->steps >> both;
    if (both) guess->strides[1] = (second.pc - second.start) & journal->core.mask;
    guess->strides[lead] = (first.pc - first.start) & journal->core.mask;
    return true;
}

bool koth_rehearse(Journal *journal, const Sides *sides, unsigned movers, unsigned ways, Guess *guess) {
    Cell before[MAX_STEPS];
    guess->steps = guess->count = guess->strides[0] = guess->strides[1] = 0;
    // Two loops close together only after each has gone round several times.
    const bool closed = movers == BOTH_SIDES ? rehearse(journal, sides, BOTH_SIDES, PATIENT, guess, before)
                                             : rehearse(journal, sides, movers, ways, guess, before);
    // A cell's first entry is the one that counts: it spans the whole lap.
    guess->growing = 0;
    for (uint32_t i = 0; i < guess->count; i++) {
        const uint32_t address = guess->writes[i].address;
        guess->writes[i].growth = minus(journal->core.fields[address], before[i].fields);
        guess->growing |= (uint64_t)(guess->writes[i].growth != 0) << address % 64;
    }
    for (uint32_t i = guess->count; i-- > 0;) put(&journal->core, guess->writes[i].address, before[i]);
    journal->credit -= REHEARSAL_COST + STEP_COST * guess->steps;
    return closed;
}
