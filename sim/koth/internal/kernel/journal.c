//go:build cgo && !purego

#include "journal.h"

#include <stddef.h>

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

Cell koth_recall(Journal *journal, uint32_t address, uint32_t time) {
    const uint32_t mask = journal->core.mask;
    const Stream *end = journal->streams + journal->stream_count;
    Fields added = 0;
    // Each round follows a copy back to its source.
    while (!overdrawn(journal)) {
        Cell cell = get(&journal->core, address);
        const Change *change = &journal->changes[journal->last_change[address]];
        for (; change->time > time; change = &journal->changes[change->previous]) cell = change->before;

        const Stream *begin = journal->streams + change->streams, *writer = NULL;
        uint32_t written = 0, written_lap = 0;
        bool accumulates = false;
        journal->credit -= 4 + (end - begin);
        for (const Stream *stream = begin; stream < end; stream++) {
            uint32_t lap = first_lap_at(stream, address, mask);
            if (lap >= stream->laps) continue;
            uint32_t done = laps_done(stream, time);
            if (lap >= done) continue;
            lap += (done - 1 - lap) & -stream->divisor.round;
            uint32_t when = stream->time + lap * stream->period;
            if (stream->action == ACCUMULATE) {
                accumulates = true;
            } else if (when >= written) {
                writer = stream, written = when, written_lap = lap;
            }
        }
        for (const Stream *stream = begin; accumulates && stream < end; stream++)
            if (stream->action == ACCUMULATE) added = plus(added, accumulated(stream, address, written, time, mask));

        if (writer && writer->action == COPY) {
            address = walk_at(writer->source, written_lap, mask), time = written;
            continue;
        }
        if (writer) cell = (Cell){plus(writer->value.fields, times(writer->value.growth, written_lap)), writer->value.kind};
        return (Cell){plus(cell.fields, added), cell.kind};
    }
    return (Cell){0};
}

void koth_catch_up(Journal *journal, uint32_t address) {
    write_cell(journal, address, koth_recall(journal, address, journal->leap_end));
}

void koth_end_leap(Journal *journal, uint32_t time) {
    for (uint32_t i = journal->past_streams; i < journal->stream_count; i++) {
        Stream *stream = &journal->streams[i];
        stream->laps = laps_before(time, stream->time, stream->period);
    }
    journal->past_streams = journal->stream_count;
    journal->leap_end = time;
    journal->first_recent = journal->first_current = journal->change_count;
}

static void empty(Journal *journal) {
    journal->change_count = journal->first_recent = 1;
    journal->stream_count = journal->past_streams = journal->first_current = journal->leap_end = 0;
}

void koth_keep(Journal *journal) {
    for (uint32_t i = 1; i < journal->change_count; i++) journal->last_change[journal->changes[i].address] = 0;
    empty(journal);
}

void koth_undo(Journal *journal) {
    for (uint32_t i = journal->change_count; i-- > 1;) {
        const Change *change = &journal->changes[i];
        put(&journal->core, change->address, change->before);
        journal->last_change[change->address] = 0;
    }
    empty(journal);
}
