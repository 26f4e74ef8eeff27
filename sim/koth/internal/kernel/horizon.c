//go:build cgo && !purego

// The horizon is the first turn at which a stream lands on a held cell, a probe
// finds something new, or a test flips. It may come early, but never late.

#include "orbit.h"

// is_harmless says that a stream only writes what a slot holds anyway.
INLINE bool is_harmless(const Stream *stream, const Slot *slot) {
    return slot->steady && stream->value.fields == slot->content.fields && stream->value.kind == slot->content.kind &&
           stream->action == STORE && stream->value.growth == 0;
}

static uint32_t gcd(uint32_t x, uint32_t y) { return y == 0 ? x : gcd(y, x % y); }

// first_meeting is when a stream first writes to one of some cells that move
// together, a stride at each period. Seen from the cells, the stream repeats its
// moves after a few phases, and each phase is a walk of its own.
static uint32_t first_meeting(const Stream *stream, const uint16_t *cells, uint32_t count, uint32_t stride,
                              uint32_t period, uint32_t now, uint32_t mask) {
    const uint32_t common = gcd(period, stream->period), phases = period / common;
    const Divisor drift = divisor_of((phases * stream->target.stride - stream->period / common * stride) & mask, mask);
    uint64_t first = UINT32_MAX;
    uint32_t at = stream->target.at, into_lap = stream->time - now;
    for (uint32_t phase = 0; phase < phases; phase++, at += stream->target.stride, into_lap += stream->period) {
        for (; into_lap >= period; into_lap -= period) at -= stride;
        uint32_t nearest = NEVER;
        for (uint32_t i = 0; i < count; i++) nearest = least(nearest, laps_to_cover(drift, cells[i] - at, mask));
        uint64_t time = stream->time + (phase + (uint64_t)nearest * phases) * stream->period;
        if (time < first) first = time;
    }
    return first;
}

// first_hit is when a stream first lands on a cell that an orbit holds. The
// survey has already followed an orbit's own streams that keep pace with a cell.
static uint32_t first_hit(const Stream *stream, const Orbit *orbit, bool own, uint32_t now, uint32_t mask) {
    uint16_t moving[MAX_SLOTS];
    uint32_t count = 0, stride = 0, first_lap = NEVER, first = UINT32_MAX;
    for (const Slot *slot = orbit->slots; slot < orbit->slots + orbit->slot_count; slot++) {
        if (!slot->held || (own && slot->where.stride == stream->target.stride) || is_harmless(stream, slot)) continue;
        if (slot->where.stride == 0) {
            first_lap = least(first_lap, laps_to_cover(stream->divisor, slot->where.at - stream->target.at, mask));
            continue;
        }
        if (count > 0 && slot->where.stride != stride) {
            first = least(first, first_meeting(stream, moving, count, stride, orbit->period, now, mask));
            count = 0;
        }
        stride = slot->where.stride;
        moving[count++] = slot->where.at;
    }
    if (count > 0) first = least(first, first_meeting(stream, moving, count, stride, orbit->period, now, mask));
    return least(first, stream->time + first_lap * stream->period);
}

// A Probe is a moving read that expects the same in every lap.
typedef struct {
    Walk walk;
    Divisor divisor;
    uint32_t time, period;
    Cell expected, relevant; // `relevant` masks the parts that count
} Probe;

INLINE bool passes(const Probe *probe, Cell cell) {
    return !(((cell.fields ^ probe->expected.fields) & probe->relevant.fields) |
             ((cell.kind ^ probe->expected.kind) & probe->relevant.kind));
}

// first_crossing is the first lap from `from` up to `until` in which a probe
// reads a cell that a stream has already written.
static uint32_t first_crossing(const Probe *probe, const Stream *stream, uint32_t from, uint32_t until, uint32_t mask) {
    const uint32_t distance = stream->target.at - probe->walk.at;
    if (distance & probe->divisor.off_track & stream->divisor.off_track) return until;
    if (stream->target.stride == 0) return least(until, next_visit(probe->divisor, laps_to_cover(probe->divisor, distance, mask), from));
    for (uint32_t lap = from; lap < until; lap++) {
        uint32_t written = laps_to_cover(stream->divisor, lap * probe->walk.stride - distance, mask);
        if (written < stream->laps && stream->time + written * stream->period < probe->time + lap * probe->period) return lap;
    }
    return until;
}

// first_suspect is the first lap from `from` up to `until` in which a probe may fail.
static uint32_t first_suspect(const Journal *journal, const Probe *probe, uint32_t from, uint32_t until) {
    const uint32_t mask = journal->core.mask;
    for (const Stream *stream = journal->streams; stream < journal->streams + journal->stream_count; stream++) {
        bool always_passes = stream->action == STORE && !(stream->value.growth & probe->relevant.fields) &&
                             passes(probe, (Cell){stream->value.fields, stream->value.kind});
        if (!always_passes) until = first_crossing(probe, stream, from, until, mask);
    }
    const uint32_t last = least(until, from + probe->divisor.round);
    for (uint32_t lap = from; lap < last; lap++)
        if (!passes(probe, get(&journal->core, walk_at(probe->walk, lap, mask)))) return lap;
    return until;
}

static uint32_t first_failure(Journal *journal, const Slot *slot, uint32_t period, uint32_t horizon) {
    const uint32_t mask = journal->core.mask;
    const Probe probe = {
        slot->where, divisor_of(slot->where.stride, mask), slot->time, period, {slot->found.fields, slot->found.kind},
        {pack(slot->needed & A_PART ? -1 : 0, slot->needed & B_PART ? -1 : 0), slot->needed & KIND_PART ? -1 : 0},
    };
    const uint32_t until = laps_before(horizon, probe.time, period);
    for (uint32_t lap = 0; (lap = first_suspect(journal, &probe, lap, until)) < until; lap++) {
        uint32_t time = probe.time + lap * period;
        journal->credit -= 20;
        if (journal->credit < 0 || !passes(&probe, koth_recall(journal, walk_at(probe.walk, lap, mask), time))) return time;
    }
    return horizon;
}

uint32_t koth_horizon(Journal *journal, const Orbit orbits[2], uint32_t now, uint32_t end) {
    const uint32_t mask = journal->core.mask;
    uint32_t horizon = least(end, least(orbits[0].expires, orbits[1].expires));
    for (int side = 0; side < 2; side++) {
        Stream *streams = journal->streams + orbits[side].first_stream;
        for (Stream *stream = streams; stream < streams + orbits[side].stream_count; stream++) {
            stream->laps = NEVER;
            for (int holder = 0; holder < 2; holder++)
                horizon = least(horizon, first_hit(stream, &orbits[holder], holder == side, now, mask));
        }
    }
    for (const Orbit *orbit = orbits; orbit < orbits + 2; orbit++)
        for (const Slot *slot = orbit->slots; slot < orbit->slots + orbit->slot_count; slot++)
            if (slot->probed) horizon = first_failure(journal, slot, orbit->period, horizon);
    return horizon;
}
