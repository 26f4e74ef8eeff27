// A core whose leaps are written down instead of carried out.
//
// A leap adds streams to the journal. A cell catches up with them only when it
// is read, so a battle pays for the cells that matter and not for its bombs.
// Every change to the core is logged, to read the past and to undo the battle.
#pragma once

#include "lanes.h"

enum { MAX_STREAMS = 256, MAX_CHANGES = 4096 };

// A Series is a cell whose fields are fields + k * growth in lap k.
typedef struct {
    Fields fields, growth;
    uint8_t kind;
} Series;

INLINE Cell series_at(Series series, uint32_t lap) { return (Cell){plus(series.fields, times(series.growth, lap)), series.kind}; }

typedef enum {
    STORE,      // the target becomes `value`
    COPY,       // the target becomes whatever is at `source`
    ACCUMULATE, // the fields of `value` are added to the target
} Action;

// A Stream is the writes of one instruction in a loop: lap k is at turn time + k * period.
typedef struct {
    Walk target;
    Divisor divisor; // of the target's stride
    uint32_t time, period, laps;
    Action action;
    Series value;
    Walk source;
} Stream;

// A Change is the first write to a cell since the last leap.
typedef struct {
    Cell before;
    uint32_t time;     // when that leap ended
    uint16_t address;
    uint16_t previous; // the cell's change before this one
    uint16_t streams;  // how many the cell has caught up with
} Change;

// A Reach is where the streams write, laid out for testing a cell against eight at a time.
typedef struct {
    uint16_t at[MAX_STREAMS + LANES], inverse[MAX_STREAMS + LANES];
    uint16_t off_track[MAX_STREAMS + LANES], last[MAX_STREAMS + LANES];
} Reach;

typedef struct {
    uint32_t origin, lines;
} Span;

// A Landing is how the battle and the journal stood when a leap ended.
typedef struct {
    Sides sides;
    uint32_t change_count, stream_count;
} Landing;

typedef struct {
    Core core;
    // A pristine core is blank but for the two loaded warriors and the changes.
    bool pristine;
    Span loaded[2];
    uint16_t last_change[MAX_CORE_SIZE]; // 0 for none
    Change changes[MAX_CHANGES];         // the first is a blank that ends every chain
    Stream streams[MAX_STREAMS];
    Reach reach;
    uint32_t change_count, stream_count;
    uint32_t past_streams; // the others belong to a leap that is being planned
    uint32_t leap_end;
    uint32_t first_recent;  // the first change since the last leap
    uint32_t first_current; // a cell whose last change is before this may be behind
    // What the journal may still spend, in turns of the interpreter. Once it is
    // overdrawn, reads are wrong, and the battle must go back to its checkpoint.
    int32_t credit;
    // Set once anything read so far might differ with the other side moving first.
    bool clashed;
    Landing shared; // the last one before the clash, which both move orders reach
    // When koth_carry_out last wrote each cell, on a clock that runs on from call to call.
    uint32_t written[MAX_CORE_SIZE], epoch;
} Journal;

enum { OVERDRAWN = -(1 << 12) };
INLINE bool overdrawn(const Journal *journal) { return journal->credit <= OVERDRAWN; }

// koth_recall is a cell as it was before a turn, which lies in a leap or ends the last one.
Cell koth_recall(Journal *journal, uint32_t address, uint32_t time);

// koth_catch_up brings a cell of the core up to date.
void koth_catch_up(Journal *journal, uint32_t address);

// koth_end_leap stops the planned streams just before a turn.
void koth_end_leap(Journal *journal, uint32_t time);

// koth_carry_out brings the whole core up to date, and empties the journal. It
// declines if a stream depends on what the core held: that needs the interpreter.
bool koth_carry_out(Journal *journal);

// koth_revert takes the journal's changes back out of its core, or of a copy.
void koth_revert(const Journal *journal, Core *core);

// koth_undo empties the journal, and puts the core back as it was when it began.
void koth_undo(Journal *journal);

// koth_rewind_to_twin goes back to the shared landing, as the battle with the
// other side moving first would have reached it.
void koth_rewind_to_twin(Journal *journal);

INLINE uint32_t laps_before(uint32_t time, uint32_t first, uint32_t period) {
    return time <= first ? 0 : (time - first + period - 1) / period;
}

INLINE void set_laps(Journal *journal, uint32_t stream, uint32_t laps) {
    journal->streams[stream].laps = laps;
    journal->reach.last[stream] = last_quotient(journal->streams[stream].divisor, laps);
}

// plan_stream adds a stream with no laps yet, so that reads do not see it.
INLINE Stream *plan_stream(Journal *journal, Walk target, uint32_t time, uint32_t period, Action action, Series value) {
    const uint32_t i = journal->stream_count++;
    const Divisor divisor = divisor_of(target.stride, journal->core.mask);
    journal->streams[i] = (Stream){
        .target = target, .divisor = divisor, .time = time, .period = period, .action = action, .value = value};
    journal->reach.at[i] = target.at;
    journal->reach.inverse[i] = divisor.inverse;
    journal->reach.off_track[i] = divisor.off_track;
    set_laps(journal, i, 0);
    return &journal->streams[i];
}

INLINE void drop_planned_streams(Journal *journal) { journal->stream_count = journal->past_streams; }

INLINE void write_cell(Journal *journal, uint32_t address, Cell cell) {
    if (journal->last_change[address] < journal->first_recent) {
        if (UNLIKELY(journal->change_count == MAX_CHANGES)) {
            journal->credit = OVERDRAWN;
            return;
        }
        journal->changes[journal->change_count] = (Change){
            get(&journal->core, address), journal->leap_end, address, journal->last_change[address], journal->past_streams};
        journal->last_change[address] = journal->change_count++;
    }
    put(&journal->core, address, cell);
}

INLINE Cell read_cell(Journal *journal, uint32_t address) {
    if (journal->last_change[address] < journal->first_current) koth_catch_up(journal, address);
    return get(&journal->core, address);
}
