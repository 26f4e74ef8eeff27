//go:build cgo && !purego

// A probe is a moving read that expects the same in every lap. A cell holds what
// the core has there or what some stream wrote, so only the laps in which one of
// those would fail are suspects, and only suspects are looked up in the journal.

#include "orbit.h"

enum { SUSPECT_COST = 100 };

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

// Each of these searches gives the first suspect lap from `from` on, or `until`.

INLINE uint32_t first_visit(const Probe *probe, uint32_t address, uint32_t from, uint32_t until, uint32_t mask) {
    uint32_t lap = laps_to_cover(probe->divisor, address - probe->walk.at, mask);
    return lap == NEVER ? until : least(until, next_visit(probe->divisor, lap, from));
}

// first_crossing looks for a cell that a stream has already written, or writes in the same cycle.
static uint32_t first_crossing(const Probe *probe, const Stream *stream, uint32_t from, uint32_t until, uint32_t mask) {
    enum { BLOCK = 4 * LANES };
    const Divisor divisor = stream->divisor;
    const uint32_t distance = stream->target.at - probe->walk.at;
    if (distance & probe->divisor.off_track & divisor.off_track) return until;
    if (stream->target.stride == 0) return first_visit(probe, stream->target.at, from, until, mask);

    // A stream that is over leaves nothing new for the probe's second round.
    const bool over = stream->laps != NEVER;
    const uint32_t last = over ? least(until, from + probe->divisor.round) : until;
    const uint32_t step = probe->walk.stride * divisor.inverse;
    const uint32_t laps_per_block = laps_before(BLOCK * probe->period, 0, stream->period);
    uint32_t laps = over ? stream->laps : laps_before(probe->time + from * probe->period, stream->time, stream->period);
    Lanes quotients = spread(from * step - distance * divisor.inverse) + (Lanes){0, 1, 2, 3, 4, 5, 6, 7} * spread(step);
    for (uint32_t block = from; block < last; block += BLOCK) {
        if (!over) laps += laps_per_block;
        SignedLanes found[BLOCK / LANES], any = {0};
#pragma GCC unroll 4
        for (int i = 0; i < BLOCK / LANES; i++, quotients += spread(LANES * step))
            any |= found[i] = covered(quotients & spread(mask), spread(divisor.off_track), spread(last_quotient(divisor, laps)));
        if (!lane_bits(any)) continue;
        for (int i = 0; i < BLOCK / LANES; i++) {
            for (uint64_t bits = lane_bits(found[i]); bits; bits &= bits - 1) {
                uint32_t lap = block + i * LANES + first_lane(bits);
                uint32_t written = laps_to_cover(divisor, lap * probe->walk.stride - distance, mask);
                uint32_t write_time = stream->time + written * stream->period, read_time = probe->time + lap * probe->period;
                if (write_time < read_time || same_cycle(write_time, read_time)) return least(lap, until);
            }
        }
    }
    return until;
}

// first_in_pristine_core asks when the probe meets each cell that is not blank.
static uint32_t first_in_pristine_core(const Journal *journal, const Probe *probe, uint32_t from, uint32_t until) {
    const Core *core = &journal->core;
    for (const Span *span = journal->loaded; span < journal->loaded + 2; span++) {
        uint32_t address = span->origin + ((probe->walk.at - span->origin) & probe->divisor.off_track);
        for (; address < span->origin + span->lines; address += probe->divisor.off_track + 1)
            if (!passes(probe, get(core, address))) until = first_visit(probe, address, from, until, core->mask);
    }
    for (const Change *change = journal->changes + 1; change < journal->changes + journal->change_count; change++) {
        uint32_t lap = first_visit(probe, change->address, from, until, core->mask);
        if (lap < until && !passes(probe, get(core, change->address))) until = lap;
    }
    return until;
}

static uint32_t first_in_core(const Journal *journal, const Probe *probe, uint32_t from, uint32_t until) {
    if (journal->pristine && passes(probe, (Cell){0})) return first_in_pristine_core(journal, probe, from, until);
    const uint32_t last = least(until, from + probe->divisor.round);
    for (uint32_t lap = from; lap < last; lap++)
        if (!passes(probe, get(&journal->core, walk_at(probe->walk, lap, journal->core.mask)))) return lap;
    return until;
}

static uint32_t first_suspect(Journal *journal, const Probe *probe, uint32_t from, uint32_t until) {
    until = first_in_core(journal, probe, from, until);
    for (const Stream *stream = journal->streams; stream < journal->streams + journal->stream_count; stream++) {
        bool always_passes = stream->action == STORE && !(stream->value.growth & probe->relevant.fields) &&
                             passes(probe, (Cell){stream->value.fields, stream->value.kind});
        if (!always_passes) until = first_crossing(probe, stream, from, until, journal->core.mask);
    }
    journal->credit -= SUSPECT_COST + 4 * journal->stream_count;
    return until;
}

uint32_t koth_first_failure(Journal *journal, const Slot *slot, uint32_t period, uint32_t horizon) {
    const uint32_t mask = journal->core.mask;
    const Probe probe = {
        slot->where, divisor_of(slot->where.stride, mask), slot->time, period, {slot->found.fields, slot->found.kind},
        {pack(slot->needed & A_PART ? -1 : 0, slot->needed & B_PART ? -1 : 0), slot->needed & KIND_PART ? -1 : 0},
    };
    const uint32_t until = laps_before(horizon, probe.time, period);
    for (uint32_t lap = 0; (lap = first_suspect(journal, &probe, lap, until)) < until; lap++) {
        uint32_t time = probe.time + lap * period;
        if (journal->credit < 0 || !passes(&probe, koth_recall(journal, walk_at(probe.walk, lap, mask), time))) return time;
    }
    return horizon;
}
