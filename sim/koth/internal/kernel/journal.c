//go:build cgo && !purego

#include "journal.h"

#include <stddef.h>

enum { RECALL_COST = 8 };

INLINE uint32_t first_lap_at(const Stream *stream, uint32_t address, uint32_t mask) {
    return laps_to_cover(stream->divisor, address - stream->target.at, mask);
}

INLINE uint32_t laps_done(const Stream *stream, uint32_t time) {
    if (time >= stream->time + stream->laps * stream->period) return stream->laps;
    return laps_before(time, stream->time, stream->period);
}

// accumulated sums what a stream added to a cell from one turn up to another.
static Fields accumulated(const Stream *stream, uint32_t address, uint32_t from, uint32_t until, uint32_t mask) {
    uint32_t lap = first_lap_at(stream, address, mask), round = stream->divisor.round;
    if (lap >= stream->laps) return 0;
    uint32_t first = next_visit(stream->divisor, lap, laps_done(stream, from));
    uint64_t count = laps_before(laps_done(stream, until), first, round);
    uint32_t lap_sum = count * first + count * (count - 1) / 2 * round;
    return plus(times(stream->value.fields, count), times(stream->value.growth, lap_sum));
}

// A Write is one lap of a stream.
typedef struct {
    const Stream *stream;
    uint32_t lap, time;
} Write;

// last_write finds the last store or copy to a cell before a turn, among the
// streams from `first` up to `end`. It notes whether any of them added to it.
// A write clashes if it shares a cycle with the read, or with the last write.
INLINE Write last_write(Journal *journal, uint32_t first, uint32_t end, uint32_t address, uint32_t time, bool *added_to) {
    const uint32_t mask = journal->core.mask;
    const Reach *reach = &journal->reach;
    Write last = {NULL, 0, 0};
    for (uint32_t i = first; i < end; i += LANES) {
        Lanes quotients = (spread(address) - load_lanes(reach->at + i)) * load_lanes(reach->inverse + i) & spread(mask);
        uint64_t bits = lane_bits(covered(quotients, load_lanes(reach->off_track + i), load_lanes(reach->last + i)));
        for (; bits && i + first_lane(bits) < end; bits &= bits - 1) {
            const Stream *stream = &journal->streams[i + first_lane(bits)];
            uint32_t lap = first_lap_at(stream, address, mask), done = laps_done(stream, time);
            const uint32_t next = next_visit(stream->divisor, lap, done);
            journal->clashed |= next < stream->laps && same_cycle(stream->time + next * stream->period, time);
            if (lap >= done) continue;
            lap = next - stream->divisor.round;
            Write write = {stream, lap, stream->time + lap * stream->period};
            journal->clashed |= same_cycle(write.time, time) || same_cycle(write.time, last.time);
            if (stream->action == ACCUMULATE) {
                *added_to = true;
            } else if (write.time >= last.time) {
                last = write;
            }
        }
    }
    return last;
}

INLINE Cell recall(Journal *journal, uint32_t address, uint32_t time, uint32_t stream_count) {
    const uint32_t mask = journal->core.mask;
    Fields added = 0;
    // Each round follows a copy back to its source.
    while (!overdrawn(journal)) {
        Cell cell = get(&journal->core, address);
        const Change *change = &journal->changes[journal->last_change[address]];
        for (; change->time > time; change = &journal->changes[change->previous]) cell = change->before;

        bool added_to = false;
        const Write write = last_write(journal, change->streams, stream_count, address, time, &added_to);
        journal->credit -= RECALL_COST + (stream_count - change->streams) / 4;
        for (const Stream *sum = journal->streams + change->streams; added_to && sum < journal->streams + stream_count; sum++) {
            if (sum->action != ACCUMULATE) continue;
            added = plus(added, accumulated(sum, address, write.time, time, mask));
            if (write.stream && !journal->clashed)
                journal->clashed = accumulated(sum, address, write.time & ~1u, (write.time | 1) + 1, mask) != 0;
        }

        if (write.stream && write.stream->action == COPY) {
            address = walk_at(write.stream->source, write.lap, mask), time = write.time;
            continue;
        }
        if (write.stream) cell = series_at(write.stream->value, write.lap);
        return (Cell){plus(cell.fields, added), cell.kind};
    }
    return (Cell){0};
}

Cell koth_recall(Journal *journal, uint32_t address, uint32_t time) {
    return recall(journal, address, time, journal->stream_count);
}

void koth_catch_up(Journal *journal, uint32_t address) {
    write_cell(journal, address, recall(journal, address, journal->leap_end, journal->past_streams));
}

void koth_end_leap(Journal *journal, uint32_t time) {
    for (uint32_t i = journal->past_streams; i < journal->stream_count; i++)
        set_laps(journal, i, laps_before(time, journal->streams[i].time, journal->streams[i].period));
    journal->past_streams = journal->stream_count;
    journal->leap_end = time;
    journal->first_recent = journal->first_current = journal->change_count;
}

static void empty(Journal *journal) {
    journal->change_count = journal->first_recent = 1;
    journal->stream_count = journal->past_streams = journal->first_current = journal->leap_end = 0;
}

// store_all makes a stream's stores, except over those of a later turn.
static void store_all(Journal *journal, const Stream *stream) {
    const uint32_t mask = journal->core.mask, stride = stream->target.stride, period = stream->period;
    const uint32_t count = least(stream->laps, stream->divisor.round), first = stream->laps - count;
    const Fields growth = stream->value.growth;
    uint32_t address = walk_at(stream->target, first, mask), time = journal->epoch + stream->time + first * period;
    Cell cell = series_at(stream->value, first);
    for (uint32_t i = 0; i < count; i++) {
        if (UNLIKELY(same_cycle(time, journal->written[address]))) journal->clashed = true;
        if (time >= journal->written[address]) {
            journal->written[address] = time;
            put(&journal->core, address, cell);
        }
        address = (address + stride) & mask, time += period, cell.fields = plus(cell.fields, growth);
    }
}

bool koth_carry_out(Journal *journal) {
    for (uint32_t i = 0; i < journal->stream_count; i++)
        if (journal->streams[i].action != STORE) return false;
    if (journal->epoch > INT32_MAX) {
        memset(journal->written, 0, sizeof journal->written);
        journal->epoch = 0;
    }
    for (const Change *change = journal->changes + 1; change < journal->changes + journal->change_count; change++) {
        journal->written[change->address] = journal->epoch + change->time;
        journal->last_change[change->address] = 0;
    }
    // The latest go first, so that a cell is seldom written twice.
    for (uint32_t i = journal->stream_count; i-- > 0;) store_all(journal, &journal->streams[i]);
    journal->epoch += journal->leap_end;
    empty(journal);
    return true;
}

void koth_revert(const Journal *journal, Core *core) {
    for (uint32_t i = journal->change_count; i-- > 1;) put(core, journal->changes[i].address, journal->changes[i].before);
}

INLINE void undo_from(Journal *journal, uint32_t first_change) {
    for (uint32_t i = journal->change_count; i-- > first_change;) {
        const Change *change = &journal->changes[i];
        put(&journal->core, change->address, change->before);
        journal->last_change[change->address] = change->previous;
    }
}

void koth_undo(Journal *journal) {
    undo_from(journal, 1);
    empty(journal);
}

void koth_rewind_to_twin(Journal *journal) {
    const Landing *landing = &journal->shared;
    undo_from(journal, landing->change_count);
    journal->change_count = journal->first_recent = journal->first_current = landing->change_count;
    journal->stream_count = journal->past_streams = landing->stream_count;
    journal->leap_end = landing->sides.now;
    // Each write keeps its cycle, and takes the other turn in it.
    for (uint32_t i = 0; i < journal->stream_count; i++) journal->streams[i].time ^= 1;
}
