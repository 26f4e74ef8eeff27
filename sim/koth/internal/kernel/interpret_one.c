//go:build cgo && !purego

// A bomber need not be interpreted just because its opponent must be. Its own
// cells are fenced off and left stale, and only its bombs are thrown, each at its
// turn. Whatever comes to the fence stops the run before it has any effect.

#include "handlers.h"
#include "interpret.h"
#include "turn.h"

enum { FENCE = KIND(CMP + 1, 0, 0) }; // a kind that no instruction has

// A Throw is the next write of a moving stream. The throws form a ring, in order of time.
typedef struct Throw {
    Walk target, source;
    Series value;
    Action action;
    uint32_t time;
    struct Throw *next;
} Throw;

INLINE bool is_fenced(const Core *core, uint32_t address) { return core->kinds[address] == FENCE; }

// throw_one makes the write, unless it would touch the fence.
INLINE bool throw_one(Core *core, uint32_t mask, Throw *throw) {
    const uint32_t target = throw->target.at;
    if (UNLIKELY(is_fenced(core, target))) return false;
    if (throw->action == COPY) {
        if (UNLIKELY(is_fenced(core, throw->source.at))) return false;
        put(core, target, get(core, throw->source.at));
        throw->source.at = walk_at(throw->source, 1, mask);
    } else {
        if (throw->action == STORE) put(core, target, series_at(throw->value, 0));
        if (throw->action == ACCUMULATE) core->fields[target] = plus(core->fields[target], throw->value.fields);
        throw->value.fields = series_at(throw->value, 1).fields;
    }
    throw->target.at = walk_at(throw->target, 1, mask);
    return true;
}

// jump gives `target` by way of the last one. With one side there is no other
// work to hide a jump's latency, so this lets branch prediction guess the pc.
INLINE uint32_t jump(uint32_t target, uint32_t *last) {
    uint32_t difference = target ^ *last;
    __asm__("" : "+r"(difference)); // or the compiler would see that the result is `target`
    if (UNLIKELY(difference)) {
        *last = target;
        __asm__ volatile(""); // or it would not branch
    }
    return *last;
}

#define MEETS_FENCE(mode, operand, address, is_used) \
    ((mode == INDIRECT && is_fenced(core, direct(core, mask, mode, operand, pc, origin))) || (is_used && is_fenced(core, address)))

#define HANDLER(side, op, a_mode, b_mode)                                                                       \
    side##op##a_mode##b_mode: {                                                                                 \
        const uint32_t a = resolve(core, mask, a_mode, A, pc, origin);                                          \
        const uint32_t b = resolve(core, mask, b_mode, B, pc, origin);                                          \
        if (UNLIKELY(MEETS_FENCE(a_mode, A, a, op != JMP && op != JMZ))) goto fenced;                           \
        if (UNLIKELY(op != JMP && MEETS_FENCE(b_mode, B, b, true))) goto fenced;                                \
        if (execute(core, mask, op, a, b, &pc)) pc = jump(a, &last_jump);                                       \
        if ((time += 2) >= due) goto throw_due;                                                                 \
        UNIQUE;                                                                                                 \
        goto *handlers[core->kinds[pc]];                                                                        \
    }

// run interprets a side among the other's throws. It may stop in mid-cycle.
static Verdict run(Core *core, Sides *sides, int side, Throw *throw, uint32_t period, uint32_t until) {
    static const void *const handlers[FENCE + 1] = {HANDLERS(live)[FENCE] = &&fenced};
    const uint32_t mask = core->mask, origin = sides->origin[side];
    uint32_t pc = sides->pc[side], last_jump = pc;
    uint32_t time = sides->now + side, due = least(throw->time, until); // of the side's next turn, and of the next throw

    if (time < due) goto *handlers[core->kinds[pc]];
throw_due:
    if (UNLIKELY(due == until || !throw_one(core, mask, throw))) {
        time = due;
        goto fenced;
    }
    throw->time += period;
    throw = throw->next;
    due = least(throw->time, until);
    if (UNLIKELY(time >= due)) goto throw_due;
    goto *handlers[core->kinds[pc]];
    EACH_LIVE_KIND(HANDLER, live)

live_dies:
    return death_of(side);
fenced:
    sides->pc[side] = pc;
    sides->now = time;
    return UNDECIDED;
}

// is_blind says that an orbit relies on fixed cells only, and that their content is known.
static bool is_blind(const Journal *journal, const Orbit *orbit) {
    for (const Slot *slot = orbit->slots; slot < orbit->slots + orbit->slot_count; slot++)
        if (slot->where.stride != 0 && (slot->held || slot->probed)) return false;
    for (const Stream *stream = journal->streams; stream < journal->streams + journal->stream_count; stream++)
        if (stream->target.stride == 0 && stream->action != STORE) return false;
    return true;
}

// ring_of_throws fills `throws` from the planned streams.
static void ring_of_throws(const Journal *journal, Throw *throws) {
    Throw *next = throws;
    *throws = (Throw){.time = UINT32_MAX};
    for (const Stream *stream = journal->streams; stream < journal->streams + journal->stream_count; stream++) {
        if (stream->target.stride == 0) continue;
        *next = (Throw){stream->target, stream->source, stream->value, stream->action, stream->time, next + 1};
        next++;
    }
    if (next > throws) next[-1].next = throws;
}

// write_fixed_cells makes the last lap's worth of writes before a turn, in order.
static void write_fixed_cells(Journal *journal, uint32_t laps, uint32_t time) {
    for (uint32_t lap = laps > 0 ? laps - 1 : 0; lap <= laps; lap++)
        for (const Stream *stream = journal->streams; stream < journal->streams + journal->stream_count; stream++)
            if (stream->target.stride == 0 && stream->time + lap * stream->period < time)
                put(&journal->core, stream->target.at, series_at(stream->value, lap));
}

// finish_cycle plays side 1's turn.
static Verdict finish_cycle(Journal *journal, Sides *sides) {
    const Cell instruction = get(&journal->core, sides->pc[1]);
    if (opcode_of(instruction.kind) == DAT) return death_of(1);
    const Turn turn = plan_turn(journal, instruction, sides->pc[1], sides->origin[1]);
    if (turn.writes) put(&journal->core, turn.target, turn.written);
    sides->pc[1] = turn.next;
    sides->now++;
    return UNDECIDED;
}

static Verdict run_beside(Journal *journal, const Orbit *orbit, int blind, Sides *sides, uint32_t until) {
    Core *core = &journal->core;
    Throw throws[MAX_STEPS];
    uint8_t kinds[MAX_SLOTS];
    ring_of_throws(journal, throws);
    for (uint32_t i = 0; i < orbit->slot_count; i++) {
        const Walk where = orbit->slots[i].where;
        if (where.stride == 0) kinds[i] = core->kinds[where.at], core->kinds[where.at] = FENCE;
    }
    const uint32_t began = sides->now;
    const Verdict verdict = run(core, sides, !blind, throws, orbit->period, least(until, orbit->expires & ~1u));
    if (verdict != UNDECIDED) return verdict;

    for (uint32_t i = 0; i < orbit->slot_count; i++)
        if (orbit->slots[i].where.stride == 0) core->kinds[orbit->slots[i].where.at] = kinds[i];
    write_fixed_cells(journal, (sides->now - began) / orbit->period, sides->now);
    const uint32_t next_turn = sides->now + ((sides->now ^ blind) & 1);
    sides->pc[blind] = pc_after(orbit, next_turn - began, core->mask);
    return sides->now % 2 ? finish_cycle(journal, sides) : UNDECIDED;
}

Verdict koth_interpret_one(Journal *journal, Orbit *orbit, Sides *sides, uint32_t until) {
    for (int side = 0; side < 2; side++) {
        const bool blind = koth_survey(journal, sides, 1u << side, 0, orbit) && !runs_out_soon(orbit, sides->now) && is_blind(journal, orbit);
        const Verdict verdict = blind ? run_beside(journal, orbit, side, sides, until) : UNDECIDED;
        drop_planned_streams(journal);
        if (blind) return verdict;
    }
    return UNDECIDED;
}
