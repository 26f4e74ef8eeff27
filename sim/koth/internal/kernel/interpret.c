//go:build cgo && !purego

// Each kind has a handler with its modes compiled in, and each side has its own
// copy of them all. A handler ends by jumping to the other side's next one, so
// the processor learns the two loops together and overlaps their turns. Handlers
// for pairs of kinds were no faster, nor was running a bomber from its orbit
// beside an interpreted opponent, nor testing for the commonest kinds before the
// jump. A second set of handlers watches for a clash.

#include "interpret.h"

#include "footprint.h"

// A pc may run up to two cells past the core's end, where it finds this kind.
enum { PAST_END = KIND(CMP + 1, 0, 0) };

// load_field reads half a word, which saves taking the whole one apart.
INLINE uint32_t load_field(const Core *core, size_t address, int operand) {
    typedef uint32_t Field __attribute__((may_alias));
    return ((const Field *)core->fields)[2 * address + operand];
}

INLINE Operand resolve(const Core *core, uint32_t mask, int mode, int operand, size_t pc, size_t origin) {
    const uint32_t base = mode == IMMEDIATE ? origin : pc;
    const uint32_t direct = (base + load_field(core, pc, operand)) & mask;
    return (Operand){direct, mode == INDIRECT ? (direct + load_field(core, direct, operand)) & mask : direct};
}

// execute runs an instruction other than DAT, and gives the next pc.
INLINE size_t execute(Core *core, int opcode, size_t pc, size_t a, size_t b) {
    switch (opcode) {
    case MOV: put(core, b, get(core, a)); break;
    case ADD: core->fields[b] = plus(core->fields[b], core->fields[a]); break;
    case SUB: core->fields[b] = minus(core->fields[b], core->fields[a]); break;
    case JMP: return a;
    case JMZ:
        if (core->fields[b] == 0) return a;
        break;
    case CMP:
        if (core->fields[a] != core->fields[b]) return pc + 2;
        break;
    }
    return pc + 1;
}

#define EACH_B_MODE(X, set, op, a) X(set, op, a, IMMEDIATE) X(set, op, a, RELATIVE) X(set, op, a, INDIRECT)
#define EACH_MODE(X, set, op) EACH_B_MODE(X, set, op, IMMEDIATE) EACH_B_MODE(X, set, op, RELATIVE) EACH_B_MODE(X, set, op, INDIRECT)
#define EACH_LIVE_KIND(X, set)                                           \
    EACH_MODE(X, set, MOV) EACH_MODE(X, set, ADD) EACH_MODE(X, set, SUB) \
    EACH_MODE(X, set, JMP) EACH_MODE(X, set, JMZ) EACH_MODE(X, set, CMP)

// The sets of handlers. The lowest bit is the side.
enum { FIRST, SECOND, WATCHED_FIRST, WATCHED_SECOND, SETS };

#define LIVE_ENTRY(set, op, a, b) [KIND(op, a, b)] = &&set##op##a##b,
#define DEAD_ENTRY(set, op, a, b) [KIND(op, a, b)] = &&set##_DIES,
#define TABLE(set) {EACH_MODE(DEAD_ENTRY, set, DAT) EACH_LIVE_KIND(LIVE_ENTRY, set)[PAST_END] = &&set##_WRAPS}
#define DISPATCH(set) goto *handlers[set][core->kinds[pc[(set) % 2]]]

// The empty asm differs in each handler, or the compiler would merge their jumps.
#define HANDLER(set, op, a_mode, b_mode)                                                                  \
    set##op##a_mode##b_mode: {                                                                            \
        const Operand a = resolve(core, mask, a_mode, A, pc[set % 2], origin[set % 2]);                   \
        const Operand b = resolve(core, mask, b_mode, B, pc[set % 2], origin[set % 2]);                   \
        if (set == WATCHED_FIRST) record(&first, KIND(op, a_mode, b_mode), pc[0], a, b);                  \
        if (set == WATCHED_FIRST && writes(op)) old_fields = core->fields[b.address];                     \
        if (set == WATCHED_FIRST && writes(op)) old_kind = core->kinds[b.address];                        \
        if (set == WATCHED_SECOND && clashes(&first, KIND(op, a_mode, b_mode), pc[1], a, b)) goto rewind; \
        pc[set % 2] = execute(core, op, pc[set % 2], a.address, b.address);                               \
        __asm__ volatile("" ::"i"(__COUNTER__));                                                          \
        if (set % 2 == 1 && UNLIKELY(--cycles == 0)) goto pause;                                          \
        DISPATCH(set ^ 1);                                                                                \
    }
#define HANDLERS(set)                 \
    EACH_LIVE_KIND(HANDLER, set)      \
    set##_WRAPS: pc[set % 2] &= mask; \
    DISPATCH(set);

Verdict koth_interpret(Core *core, Sides *sides, uint32_t until, bool watch) {
    static const void *const handlers[SETS][PAST_END + 1] = {TABLE(FIRST), TABLE(SECOND), TABLE(WATCHED_FIRST), TABLE(WATCHED_SECOND)};
    const size_t mask = core->mask, origin[2] = {sides->origin[0], sides->origin[1]};
    size_t pc[2] = {sides->pc[0], sides->pc[1]};
    uint32_t cycles = (until - sides->now) / 2;
    Footprint first = no_footprint();
    // What the first side overwrote in this cycle. Volatile leaves the registers to others.
    volatile Fields old_fields = 0;
    volatile uint8_t old_kind = 0;
    core->kinds[mask + 1] = core->kinds[mask + 2] = PAST_END;

    DISPATCH(watch ? WATCHED_FIRST : FIRST);
    HANDLERS(FIRST)
    HANDLERS(SECOND)
    HANDLERS(WATCHED_FIRST)
    HANDLERS(WATCHED_SECOND)

FIRST_DIES:
    sides->now = until - 2 * cycles;
    return death_of(0);
WATCHED_SECOND_DIES:
    if (first.target == pc[1]) goto rewind;
SECOND_DIES:
    sides->now = until - 2 * cycles;
    return death_of(1);
rewind:
    if (first.target != NOWHERE) put(core, first.target, (Cell){old_fields, old_kind});
    pc[0] = first.pc;
WATCHED_FIRST_DIES:
pause:
    sides->pc[0] = pc[0] & mask;
    sides->pc[1] = pc[1] & mask;
    sides->now = until - 2 * cycles;
    return UNDECIDED;
}
