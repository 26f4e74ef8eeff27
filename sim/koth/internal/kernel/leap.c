//go:build cgo && !purego

// Step until both sides loop, survey them, leap to the horizon, and step through
// whatever happens there. The choices made here affect speed, never a result.

#include "leap.h"

#include "turn.h"

// All in turns of the interpreter, and found by timing.
enum {
    CYCLE_COST = 3,
    LEAP_COST = 100,
    MOST_SAVINGS = 600, // or a long leap would pay for many that are too short
    SHORTEST_LEAP = 16,
    PATIENT_FROM = 3000, // a nested loop is dear to survey, so the battle must have proven long
    PATIENT_GRANT = 600,
    TWICE_FROM = 10000, // by then a bomber may have filled every other cell that a scanner visits
};

enum { EVENT_CYCLES = 3 }; // to step through whatever ended a leap

// A Plan says how to look for the next leap.
typedef struct {
    uint32_t cycles;    // to step first
    unsigned unsettled; // the sides to step on until they loop
    unsigned patient;   // the sides that will then have left a counted loop
    bool entangled;     // the sides are in each other's way
} Plan;

typedef struct {
    Journal *journal;
    Orbit *orbits;
    Sides *sides;
    uint32_t end;
    Plan plan;
    bool strict;
} Leaper;

// death_clashes says that a side on a DAT might not lose with the other moving first.
static bool death_clashes(Journal *journal, const Sides *sides, int side, uint32_t first_target) {
    if (side == 1) return first_target == sides->pc[1];
    const Cell instruction = read_cell(journal, sides->pc[1]);
    if (opcode_of(instruction.kind) == DAT) return true;
    const Turn turn = plan_turn(journal, instruction, sides->pc[1], sides->origin[1]);
    return turn.writes && turn.b.address == sides->pc[0];
}

// step_to_loops plays turn by turn, as far as the plan says.
INLINE Verdict step_to_loops(const Leaper *leaper, bool watch) {
    Journal *journal = leaper->journal;
    Sides *sides = leaper->sides;
    unsigned unsettled = leaper->plan.unsettled;
    Cell previous[2] = {{0}, {0}};
    for (uint32_t done = 0; (done < leaper->plan.cycles || unsettled) && journal->credit > 0; done++) {
        if (sides->now == leaper->end) return TIE;
        Footprint first = no_footprint();
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            const uint32_t pc = sides->pc[side];
            const Cell instruction = read_cell(journal, pc);
            if (opcode_of(instruction.kind) == DAT) {
                if (watch && death_clashes(journal, sides, side, first.target)) journal->clashed = true;
                return death_of(side);
            }
            const Turn turn = plan_turn(journal, instruction, pc, sides->origin[side]);
            if (watch && side == 0) record(&first, instruction.kind, pc, turn.a, turn.b);
            if (watch && side == 1 && clashes(&first, instruction.kind, pc, turn.a, turn.b)) journal->clashed = true;
            if (turn.writes) write_cell(journal, turn.b.address, turn.written);
            // An imp loops without a jump.
            const bool jumped = ((turn.next - pc - 1) & journal->core.mask) > 1;
            if (jumped || same_cell(instruction, previous[side])) unsettled &= ~(1u << side);
            previous[side] = instruction;
            sides->pc[side] = turn.next;
        }
        sides->now += 2;
        journal->credit -= CYCLE_COST;
    }
    return UNDECIDED;
}

INLINE bool are_close(const Leaper *leaper) {
    enum { NEAR = 8 };
    return ((leaper->sides->pc[0] - leaper->sides->pc[1] + NEAR) & leaper->journal->core.mask) <= 2 * NEAR;
}

// copies_meet_probes says that the planned leap has both. A probe must suspect
// every cell that a copy wrote, though most are copies of blank core.
static bool copies_meet_probes(const Leaper *leaper) {
    const Journal *journal = leaper->journal;
    bool copies = false;
    for (uint32_t i = journal->past_streams; i < journal->stream_count; i++) copies |= journal->streams[i].action == COPY;
    return copies && (has_probes(&leaper->orbits[0]) || has_probes(&leaper->orbits[1]));
}

static bool survey_side(const Leaper *leaper, int side) {
    Journal *journal = leaper->journal;
    Orbit *orbit = &leaper->orbits[side];
    const unsigned ways = (has_side(leaper->plan.patient, side) ? PATIENT : 0) | (leaper->strict ? STRICT : 0);
    const uint32_t first_stream = journal->stream_count;
    if (!koth_survey(journal, leaper->sides, 1u << side, ways, orbit)) return false;
    if (leaper->sides->now < TWICE_FROM || !has_probes(orbit)) return true;
    journal->stream_count = first_stream;
    return koth_survey(journal, leaper->sides, 1u << side, ways | TWICE, orbit);
}

// survey_apart finds an orbit for each side, or else makes a new plan.
static bool survey_apart(Leaper *leaper) {
    const Plan plan = leaper->plan;
    for (int side = 0; side < 2; side++) {
        Orbit *orbit = &leaper->orbits[side];
        if (!survey_side(leaper, side)) {
            const uint32_t wait = 3 + (plan.patient ? 0 : 2 * plan.cycles);
            leaper->plan = (Plan){.cycles = wait, .unsettled = BOTH_SIDES, .entangled = are_close(leaper)};
            return false;
        }
        if (runs_out_soon(orbit, leaper->sides->now)) {
            const uint32_t past_exit = (orbit->expires - leaper->sides->now) / 2 + 1;
            leaper->plan = (Plan){.cycles = past_exit, .patient = plan.patient | orbit->movers};
            return false;
        }
    }
    return true;
}

// find_orbits gives the number of orbits that cover both sides, or 0.
static int find_orbits(Leaper *leaper) {
    if (leaper->plan.entangled && koth_survey(leaper->journal, leaper->sides, BOTH_SIDES, PATIENT, leaper->orbits)) return 1;
    while (survey_apart(leaper)) {
        if (leaper->strict || !copies_meet_probes(leaper)) return 2;
        leaper->strict = true;
        drop_planned_streams(leaper->journal);
    }
    drop_planned_streams(leaper->journal);
    return 0;
}

// update_held_cells marks a loop's own cells as up to date after a leap. Nothing
// else wrote them, so there is no need to look them up in the journal.
static void update_held_cells(Journal *journal, const Orbit *orbit) {
    for (const Slot *slot = orbit->slots; slot < orbit->slots + orbit->slot_count; slot++) {
        if (!slot->held || slot->where.stride != 0) continue;
        if (slot->writes == 0) {
            write_cell(journal, slot->where.at, get(&journal->core, slot->where.at));
        } else if (slot->writes == 1 && !slot->opaque) {
            const uint32_t laps = journal->streams[slot->stream].laps;
            if (laps > 0) write_cell(journal, slot->where.at, series_at(slot->content, laps - 1));
        }
    }
}

static void land(const Leaper *leaper, int orbit_count, uint32_t time) {
    Journal *journal = leaper->journal;
    const uint32_t turns = time - leaper->sides->now;
    leaper->sides->pc[0] = pc_after(&leaper->orbits[0], turns, journal->core.mask);
    leaper->sides->pc[1] = pc_after(&leaper->orbits[orbit_count - 1], turns + 1, journal->core.mask);
    leaper->sides->now = time;
    koth_end_leap(journal, time);
    if (!journal->clashed) journal->shared = (Landing){*leaper->sides, journal->change_count, journal->stream_count};
    const int32_t most = MOST_SAVINGS + turns / 4;
    if (journal->credit < most) journal->credit += least(turns, most - journal->credit);
    for (int i = 0; i < orbit_count; i++) update_held_cells(journal, &leaper->orbits[i]);
}

Verdict koth_leap(Journal *journal, Orbit orbits[2], Sides *sides, uint32_t end) {
    Leaper leaper = {journal, orbits, sides, end, .plan = {.unsettled = BOTH_SIDES}};
    if (journal->stream_count > 0) leaper.plan.cycles = EVENT_CYCLES; // a twin goes on from a landing
    leaper.plan.entangled = sides->now > 0 && are_close(&leaper);
    for (int32_t grant = PATIENT_GRANT;;) {
        const Verdict verdict = journal->clashed ? step_to_loops(&leaper, false) : step_to_loops(&leaper, true);
        if (verdict != UNDECIDED || journal->credit <= 0) return verdict;

        const int orbit_count = find_orbits(&leaper);
        const uint32_t landing = orbit_count ? koth_horizon(journal, orbits, orbit_count, sides->now, end) & ~1u : 0;
        journal->clashed |= orbit_count == 1;
        // No credit may be added to an overdraft, which marks the reads as wrong.
        if (overdrawn(journal)) return UNDECIDED;
        if (landing == end) return TIE;
        if (orbit_count == 0) {
            if (leaper.plan.patient && sides->now < PATIENT_FROM) return UNDECIDED;
            if (leaper.plan.patient) journal->credit += grant, grant = 0;
            continue;
        }
        const uint32_t turns = landing - sides->now;
        leaper.plan = (Plan){.cycles = EVENT_CYCLES, .unsettled = BOTH_SIDES, .entangled = turns < 4};
        if (turns >= SHORTEST_LEAP) {
            land(&leaper, orbit_count, landing);
        } else {
            drop_planned_streams(journal);
            leaper.plan.cycles += turns / 2;
        }
        journal->credit -= LEAP_COST;
    }
}
