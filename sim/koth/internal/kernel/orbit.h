// What a side will do for as long as nothing disturbs its loop.
#pragma once

#include "journal.h"

// A turn names at most five cells: itself, two pointers and two operands.
enum { MAX_PERIOD = 48, MAX_SLOTS = 5 * MAX_PERIOD };

// The parts of a cell.
enum { A_PART = 1 << A, B_PART = 1 << B, KIND_PART = 4, FIELD_PARTS = A_PART | B_PART, ALL_PARTS = 7 };

// A Slot is a cell that the loop uses, which may be a different one in each lap.
typedef struct {
    Walk where;
    Series found;   // as the lap finds it
    Series content; // as the lap has left it so far
    uint32_t time;  // of the first use
    uint8_t needed; // the parts of `found` that the lap relies on
    bool written;
    bool opaque; // its content is left to the journal, and the lap must not rely on it
    bool steady; // it has one content, all through every lap
    bool held;   // the orbit ends if anything else writes here during a lap
    bool probed; // the orbit ends if a lap does not find the needed parts here
} Slot;

typedef struct {
    uint32_t period;  // in turns of both sides
    uint32_t expires; // the turn at which one of its own tests goes the other way
    Walk pcs[MAX_PERIOD];
    uint32_t first_stream, stream_count; // its writes, in the journal
    uint32_t slot_count;
    Slot slots[MAX_SLOTS];
    uint8_t slot_at[MAX_CORE_SIZE]; // by address in lap 0; stale unless the slot agrees
} Orbit;

// koth_survey tries to find a side's orbit from now on, and adds its streams to
// the journal. Only a patient survey looks for a loop that has loops inside it.
bool koth_survey(Journal *journal, const Sides *sides, int side, bool patient, Orbit *orbit);

// koth_horizon gives a turn, no later than `end`, before which both orbits hold.
uint32_t koth_horizon(Journal *journal, const Orbit orbits[2], uint32_t now, uint32_t end);
