//go:build cgo && !purego

// The horizon is the first turn at which a stream lands on a held cell, a probe
// finds something new, or a test flips. It may come early, but never late.

#include "orbit.h"

// A Convoy is the cells that an orbit holds and that move with one stride.
typedef struct {
    uint32_t stride, count;
    uint16_t at[MAX_SLOTS + LANES];
    const Slot *slots[MAX_SLOTS];
} Convoy;

// is_harmless says that a stream only writes what a slot holds anyway.
INLINE bool is_harmless(const Stream *stream, const Slot *slot) {
    return slot->steady && stream->value.fields == slot->content.fields && stream->value.kind == slot->content.kind &&
           stream->action == STORE && stream->value.growth == 0;
}

// first_lap_on is the first lap, if it is before `laps`, in which a stream that
// starts at `at` and moves by a divisor's stride does harm to a convoy at rest.
INLINE uint32_t first_lap_on(const Convoy *convoy, const Stream *stream, uint32_t at, Divisor divisor,
                             uint32_t laps, uint32_t mask) {
    uint32_t first = NEVER;
    for (uint32_t i = 0; i < convoy->count; i += LANES) {
        Lanes quotients = (load_lanes(convoy->at + i) - spread(at)) * spread(divisor.inverse) & spread(mask);
        uint64_t bits = lane_bits(covered(quotients, spread(divisor.off_track), spread(last_quotient(divisor, laps))));
        for (; bits && i + first_lane(bits) < convoy->count; bits &= bits - 1) {
            const Slot *slot = convoy->slots[i + first_lane(bits)];
            if (!is_harmless(stream, slot)) first = least(first, laps_to_cover(divisor, slot->where.at - at, mask));
        }
    }
    return first;
}

static uint32_t gcd(uint32_t x, uint32_t y) { return y == 0 ? x : gcd(y, x % y); }

// first_meeting lowers the horizon to where a stream lands on a moving convoy.
// Seen from the convoy, the stream repeats its moves after a few phases, and
// each phase is a walk of its own.
static uint32_t first_meeting(const Convoy *convoy, uint32_t period, const Stream *stream,
                              uint32_t now, uint32_t horizon, uint32_t mask) {
    const uint32_t common = gcd(period, stream->period), phases = period / common, span = phases * stream->period;
    const Divisor drift = divisor_of((phases * stream->target.stride - stream->period / common * convoy->stride) & mask, mask);
    uint32_t at = stream->target.at, into_lap = stream->time - now, laps = laps_before(horizon, stream->time, span);
    for (uint32_t time = stream->time; time < stream->time + span; time += stream->period) {
        for (; into_lap >= period; into_lap -= period) at -= convoy->stride;
        uint32_t lap = first_lap_on(convoy, stream, at, drift, laps, mask);
        if (lap < laps) horizon = least(horizon, time + lap * span), laps = lap;
        at += stream->target.stride, into_lap += stream->period;
    }
    return horizon;
}

// first_hit lowers the horizon to where a planned stream lands on a convoy.
INLINE uint32_t first_hit(const Journal *journal, const Orbit *orbit, const Convoy *convoy, uint32_t now, uint32_t horizon) {
    const uint32_t mask = journal->core.mask;
    for (uint32_t i = journal->past_streams; i < journal->stream_count; i++) {
        const Stream *stream = &journal->streams[i];
        // The survey has followed the orbit's own writes that keep pace with the convoy.
        if (has_side(orbit->movers, stream->time % 2) && stream->target.stride == convoy->stride) continue;
        if (convoy->stride == 0) {
            uint32_t lap = first_lap_on(convoy, stream, stream->target.at, stream->divisor, NEVER, mask);
            horizon = least(horizon, stream->time + lap * stream->period);
        } else {
            horizon = first_meeting(convoy, orbit->period, stream, now, horizon, mask);
        }
    }
    return horizon;
}

// first_intrusion lowers the horizon to where a planned stream lands on a cell that an orbit holds.
static uint32_t first_intrusion(const Journal *journal, const Orbit *orbit, uint32_t now, uint32_t horizon) {
    Convoy convoy;
    const Slot *waiting[MAX_SLOTS];
    uint32_t count = 0;
    for (const Slot *slot = orbit->slots; slot < orbit->slots + orbit->slot_count; slot++)
        if (slot->held) waiting[count++] = slot;
    while (count > 0) {
        const uint32_t stride = waiting[0]->where.stride;
        uint32_t taken = 0, left = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (waiting[i]->where.stride == stride) {
                convoy.at[taken] = waiting[i]->where.at, convoy.slots[taken++] = waiting[i];
            } else {
                waiting[left++] = waiting[i];
            }
        }
        convoy.stride = stride, convoy.count = taken, count = left;
        memset(convoy.at + taken, 0, sizeof(Lanes));
        horizon = first_hit(journal, orbit, &convoy, now, horizon);
    }
    return horizon;
}

uint32_t koth_horizon(Journal *journal, const Orbit *orbits, int count, uint32_t now, uint32_t end) {
    uint32_t horizon = end;
    for (const Orbit *orbit = orbits; orbit < orbits + count; orbit++)
        horizon = first_intrusion(journal, orbit, now, least(horizon, orbit->expires));
    for (uint32_t i = journal->past_streams; i < journal->stream_count; i++) set_laps(journal, i, NEVER);
    for (const Orbit *orbit = orbits; orbit < orbits + count; orbit++)
        for (const Slot *slot = orbit->slots; slot < orbit->slots + orbit->slot_count; slot++)
            if (slot->probed) horizon = koth_first_failure(journal, slot, orbit->period, horizon);
    return horizon;
}
