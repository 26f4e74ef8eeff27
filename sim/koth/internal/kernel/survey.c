//go:build cgo && !purego

// The survey runs one lap on series and walks instead of numbers, so that it
// runs every lap at once. If that lap leaves each cell as the next lap expects
// to find it, the orbit is proven by induction.

#include <stddef.h>

#include "rehearse.h"

enum { PROOF_COST = 30, PROOF_STEP_COST = 30 };

typedef struct {
    Journal *journal;
    Orbit *orbit;
    const Guess *guess;
    uint32_t mask;
    uint32_t origin, time; // of the current instruction in lap 0
    // A lenient survey lets a moving copy or sum take whatever it meets, and so
    // cannot go on to use the result.
    bool lenient;
    bool failed, needs_strict;
} Survey;

INLINE bool same_series(Series x, Series y) { return x.fields == y.fields && x.growth == y.growth && x.kind == y.kind; }

INLINE Slot *slot_at(Orbit *orbit, uint32_t address) {
    uint32_t index = orbit->slot_at[address];
    return index < orbit->slot_count && orbit->slots[index].where.at == address ? &orbit->slots[index] : NULL;
}

INLINE Slot *find_slot(Survey *survey, Walk where) {
    Slot *slot = slot_at(survey->orbit, where.at);
    // Two walks cross in this very lap. A later survey will find them apart.
    if (UNLIKELY(slot && slot->where.stride != where.stride)) survey->failed = true;
    return slot;
}

INLINE Slot *add_slot(Survey *survey, Walk where, Series content) {
    Orbit *orbit = survey->orbit;
    orbit->slot_at[where.at] = orbit->slot_count;
    Slot *slot = &orbit->slots[orbit->slot_count++];
    *slot = (Slot){.where = where, .found = content, .content = content, .time = survey->time, .steady = content.growth == 0};
    return slot;
}

INLINE Series read_series(Survey *survey, Walk where, unsigned parts) {
    Slot *slot = find_slot(survey, where);
    if (slot) {
        slot->held = true;
        if (UNLIKELY(slot->opaque)) survey->failed = survey->needs_strict = true;
    } else {
        Cell cell = read_cell(survey->journal, where.at);
        Fields growth = where.stride == 0 ? guessed_growth(survey->guess, where.at) : 0;
        slot = add_slot(survey, where, (Series){cell.fields, growth, cell.kind});
    }
    if (!slot->writes) slot->needed |= parts;
    return slot->content;
}

INLINE Stream *write_series(Survey *survey, Walk where, Action action, Series value) {
    Slot *slot = find_slot(survey, where);
    if (!slot) slot = add_slot(survey, where, value);
    slot->writes++;
    slot->stream = survey->journal->stream_count;
    slot->opaque = action != STORE;
    slot->steady &= action == STORE && same_series(slot->content, value);
    slot->content = value;
    return plan_stream(survey->journal, where, survey->time, survey->orbit->period, action, value);
}

// is_unknown says that a cell's content is better left to the journal.
INLINE bool is_unknown(Survey *survey, Walk where) {
    Slot *slot = find_slot(survey, where);
    return slot ? slot->opaque : survey->lenient && where.stride != 0;
}

INLINE Walk moved(Walk walk, Series by, int operand, uint32_t mask) {
    return (Walk){(walk.at + field(by.fields, operand)) & mask, (walk.stride + field(by.growth, operand)) & mask};
}

INLINE Walk operand_walk(Survey *survey, Series instruction, int operand, Walk pc) {
    unsigned mode = mode_of(instruction.kind, operand);
    Walk walk = moved(mode == IMMEDIATE ? (Walk){survey->origin, 0} : pc, instruction, operand, survey->mask);
    return mode == INDIRECT ? moved(walk, read_series(survey, walk, 1 << operand), operand, survey->mask) : walk;
}

// first_zero is the first lap in which both fields of a growing series are 0.
static uint32_t first_zero(Series series) {
    // The field with the longer round leaves one lap to try in each of the other's.
    uint32_t a = field(series.growth, A), b = field(series.growth, B);
    int operand = a != 0 && (b == 0 || __builtin_ctz(a) < __builtin_ctz(b)) ? A : B;
    uint32_t shift = __builtin_ctz(field(series.growth, operand)), odd = field(series.growth, operand) >> shift;
    uint32_t lap = (-field(series.fields, operand) * refine_inverse(odd, inverse_20_bits(odd))) >> shift;
    return plus(series.fields, times(series.growth, lap)) == 0 ? least(lap, NEVER) : NEVER;
}

// is_zero tests a series in lap 0, and ends the orbit where the answer changes.
INLINE bool is_zero(Survey *survey, Series series) {
    if (series.growth != 0) {
        uint32_t lap = series.fields == 0 ? 1 : first_zero(series);
        survey->orbit->expires = least(survey->orbit->expires, survey->time + lap * survey->orbit->period);
    }
    return series.fields == 0;
}

INLINE Series negated(Series series) { return (Series){minus(0, series.fields), minus(0, series.growth), series.kind}; }
INLINE Series added(Series x, Series y) { return (Series){plus(x.fields, y.fields), plus(x.growth, y.growth), x.kind}; }

INLINE void copy(Survey *survey, Walk source, Walk target) {
    if (is_unknown(survey, source)) {
        write_series(survey, target, COPY, (Series){0})->source = source;
    } else {
        write_series(survey, target, STORE, read_series(survey, source, ALL_PARTS));
    }
}

INLINE void accumulate(Survey *survey, Series amount, Walk target) {
    if (amount.fields == 0 && amount.growth == 0) return;
    if (is_unknown(survey, target)) {
        write_series(survey, target, ACCUMULATE, amount);
    } else {
        write_series(survey, target, STORE, added(read_series(survey, target, ALL_PARTS), amount));
    }
}

// step runs one instruction in every lap, and gives the next pc.
INLINE Walk step(Survey *survey, Walk pc) {
    const Series instruction = read_series(survey, pc, ALL_PARTS);
    const unsigned opcode = opcode_of(instruction.kind);
    const Walk next = {(pc.at + 1) & survey->mask, pc.stride};
    Walk a = operand_walk(survey, instruction, A, pc);
    if (opcode == JMP) return a;
    Walk b = operand_walk(survey, instruction, B, pc);
    if (opcode == JMZ) return is_zero(survey, read_series(survey, b, FIELD_PARTS)) ? a : next;
    if (opcode == MOV) {
        copy(survey, a, b);
        return next;
    }
    Series source = read_series(survey, a, FIELD_PARTS);
    if (opcode == CMP) {
        bool equal = is_zero(survey, added(read_series(survey, b, FIELD_PARTS), negated(source)));
        return equal ? next : (Walk){(pc.at + 2) & survey->mask, pc.stride};
    }
    survey->failed |= opcode == DAT;
    accumulate(survey, opcode == ADD ? source : negated(source), b);
    return next;
}

// close_lap accounts for each cell that the lap found: the lap before left it
// so, or it is a moving one and must be probed.
INLINE bool close_lap(Survey *survey) {
    Orbit *orbit = survey->orbit;
    for (Slot *slot = orbit->slots; slot < orbit->slots + orbit->slot_count; slot++) {
        if (!slot->needed) continue;
        if (slot->where.stride == 0 && slot->steady) { // most slots are such: code and constants
            slot->held = true;
            continue;
        }
        Slot *heir = slot->where.stride == 0 ? slot : slot_at(orbit, walk_at(slot->where, 1, survey->mask));
        Series expected = {plus(slot->found.fields, slot->found.growth), slot->found.growth, slot->found.kind};
        if (heir && heir->where.stride == slot->where.stride && !heir->opaque && same_series(heir->content, expected)) {
            slot->held = heir->held = true;
            if (!heir->writes) heir->needed = ALL_PARTS;
        } else if (slot->where.stride != 0) {
            slot->probed = true;
        } else {
            survey->needs_strict = slot->opaque;
            return false;
        }
    }
    return true;
}

// is_lap_on says that a pc is where the guess has it in the next lap.
INLINE bool is_lap_on(const Survey *survey, Walk pc, uint32_t start, uint32_t stride) {
    return pc.at == ((start + stride) & survey->mask) && pc.stride == stride;
}

INLINE bool prove(Survey *survey, const Sides *sides) {
    Orbit *orbit = survey->orbit;
    const uint32_t *strides = survey->guess->strides;
    survey->journal->credit -= PROOF_COST + PROOF_STEP_COST * survey->guess->steps;
    orbit->slot_count = 0;
    orbit->expires = UINT32_MAX;
    const bool both = orbit->movers == BOTH_SIDES;
    const int side = !has_side(orbit->movers, 0); // the first to move
    Walk pc = {sides->pc[side], strides[side]}, other = {sides->pc[!side], strides[!side]};
    for (uint32_t turn = side; turn < orbit->period; turn += 2 - both) {
        survey->origin = sides->origin[turn % 2], survey->time = sides->now + turn;
        orbit->pcs[turn] = pc;
        const Walk next = step(survey, pc);
        if (survey->failed) return false;
        pc = both ? other : next, other = next;
    }
    if (both && !is_lap_on(survey, other, sides->pc[1], strides[1])) return false;
    return is_lap_on(survey, pc, sides->pc[side], strides[side]) && close_lap(survey);
}

bool koth_survey(Journal *journal, const Sides *sides, unsigned movers, unsigned ways, Orbit *orbit) {
    Guess guess;
    const uint32_t first_stream = journal->stream_count;
    if (!koth_rehearse(journal, sides, movers, ways, &guess) || first_stream + guess.steps > MAX_STREAMS) return false;
    orbit->movers = movers, orbit->period = 2 * guess.cycles;
    for (bool lenient = !(ways & STRICT);; lenient = false) {
        Survey survey = {.journal = journal, .orbit = orbit, .guess = &guess, .mask = journal->core.mask, .lenient = lenient};
        if (prove(&survey, sides)) return true;
        journal->stream_count = first_stream;
        if (!lenient || !survey.needs_strict) return false;
    }
}
