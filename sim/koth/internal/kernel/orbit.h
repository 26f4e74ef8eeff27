// What a side will do for as long as nothing disturbs its loop. Two sides that
// share their code or their pointers have one orbit between them.
#pragma once

#include "journal.h"

// A turn names at most five cells: itself, two pointers and two operands.
enum { MAX_STEPS = 64, MAX_SLOTS = 5 * MAX_STEPS };

// The parts of a cell.
enum { A_PART = 1 << A, B_PART = 1 << B, KIND_PART = 4, FIELD_PARTS = A_PART | B_PART, ALL_PARTS = 7 };

// A Slot is a cell that the loop uses, which may be a different one in each lap.
typedef struct {
    Walk where;
    Series found;   // as the lap finds it
    Series content; // as the lap has left it so far
    uint32_t time;  // of the first use
    uint8_t needed; // the parts of `found` that the lap relies on
    uint8_t writes; // how many a lap makes
    uint8_t stream; // of the last one
    bool opaque; // its content is left to the journal, and the lap must not rely on it
    bool steady; // it has one content, all through every lap
    bool held;   // the orbit ends if anything else writes here during a lap
    bool probed; // the orbit ends if a lap does not find the needed parts here
} Slot;

typedef struct {
    unsigned movers;  // the set of sides that it covers
    uint32_t period;  // in turns of both sides
    uint32_t expires; // the turn at which one of its own tests goes the other way
    Walk pcs[2 * MAX_STEPS]; // by turn of the lap
    uint32_t slot_count;
    Slot slots[MAX_SLOTS];
    uint16_t slot_at[MAX_CORE_SIZE]; // by address in lap 0; stale unless the slot agrees
} Orbit;

// pc_after is the pc of the side that moves some turns after the orbit began.
INLINE uint32_t pc_after(const Orbit *orbit, uint32_t turns, uint32_t mask) {
    return walk_at(orbit->pcs[turns % orbit->period], turns / orbit->period, mask);
}

// runs_out_soon marks a counted loop, which is likely to be part of a longer one.
INLINE bool runs_out_soon(const Orbit *orbit, uint32_t now) { return orbit->expires - now < 2 * MAX_STEPS; }

INLINE bool has_probes(const Orbit *orbit) {
    for (uint32_t i = 0; i < orbit->slot_count; i++)
        if (orbit->slots[i].probed) return true;
    return false;
}

// The ways to survey, which combine.
enum {
    PATIENT = 1, // look for a loop that has loops inside it
    STRICT = 2,  // expect a moving copy or sum to meet the same in every lap
    TWICE = 4,   // take two rounds of the loop as one lap, for a test that alternates
};

// koth_survey tries to find the movers' orbit from now on, and plans its streams in the journal.
bool koth_survey(Journal *journal, const Sides *sides, unsigned movers, unsigned ways, Orbit *orbit);

// koth_first_failure is the first turn at which a probed slot finds something
// new, if that is before the horizon, and otherwise the horizon.
uint32_t koth_first_failure(Journal *journal, const Slot *slot, uint32_t period, uint32_t horizon);

// koth_horizon gives a turn, no later than `end`, before which all the orbits hold.
uint32_t koth_horizon(Journal *journal, const Orbit *orbits, int count, uint32_t now, uint32_t end);
