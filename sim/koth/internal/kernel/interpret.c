//go:build cgo && !purego

// Each kind has a handler with its modes compiled in, and each side has its own
// copy of them all. A handler ends by jumping to the other side's next one, so
// the processor learns the two loops together and overlaps their turns. Handlers
// for pairs of kinds were no faster, nor was running a bomber from its orbit
// beside an interpreted opponent.

#include "interpret.h"

INLINE uint32_t resolve(const Core *core, uint32_t mask, int mode, int operand, uint32_t pc, uint32_t origin) {
    uint32_t address = ((mode == IMMEDIATE ? origin : pc) + field(core->fields[pc], operand)) & mask;
    return mode == INDIRECT ? (address + field(core->fields[address], operand)) & mask : address;
}

// execute runs an instruction other than DAT, and gives the next pc.
INLINE uint32_t execute(Core *core, uint32_t mask, int opcode, int a_mode, int b_mode, uint32_t pc, uint32_t origin) {
    uint32_t a = resolve(core, mask, a_mode, A, pc, origin), b = resolve(core, mask, b_mode, B, pc, origin);
    switch (opcode) {
    case MOV: put(core, b, get(core, a)); break;
    case ADD: core->fields[b] = plus(core->fields[b], core->fields[a]); break;
    case SUB: core->fields[b] = minus(core->fields[b], core->fields[a]); break;
    case JMP: return a;
    case JMZ:
        if (core->fields[b] == 0) return a;
        break;
    case CMP:
        if (core->fields[a] != core->fields[b]) return (pc + 2) & mask;
        break;
    }
    return (pc + 1) & mask;
}

#define EACH_B_MODE(X, side, op, a) X(side, op, a, IMMEDIATE) X(side, op, a, RELATIVE) X(side, op, a, INDIRECT)
#define EACH_MODE(X, side, op) \
    EACH_B_MODE(X, side, op, IMMEDIATE) EACH_B_MODE(X, side, op, RELATIVE) EACH_B_MODE(X, side, op, INDIRECT)
#define EACH_LIVE_KIND(X, side)                                                 \
    EACH_MODE(X, side, MOV) EACH_MODE(X, side, ADD) EACH_MODE(X, side, SUB) \
    EACH_MODE(X, side, JMP) EACH_MODE(X, side, JMZ) EACH_MODE(X, side, CMP)

#define LIVE_ENTRY(side, op, a, b) [KIND(op, a, b)] = &&side##op##a##b,
#define DEAD_ENTRY(side, op, a, b) [KIND(op, a, b)] = &&side##_dies,

#define AFTER_first goto *handlers[1][core->kinds[second_pc]];
#define AFTER_second                          \
    if (UNLIKELY(--cycles == 0)) goto paused; \
    goto *handlers[0][core->kinds[first_pc]];

// The empty asm differs in each handler, or the compiler would merge their jumps.
#define HANDLER(side, op, a, b)                                           \
    side##op##a##b:                                                       \
    side##_pc = execute(core, mask, op, a, b, side##_pc, side##_origin); \
    __asm__ volatile("" ::"i"(__COUNTER__));                              \
    AFTER_##side

Verdict koth_interpret(Core *core, Sides *sides, uint32_t until) {
    static const void *const handlers[2][KIND(CMP + 1, 0, 0)] = {
        {EACH_MODE(DEAD_ENTRY, first, DAT) EACH_LIVE_KIND(LIVE_ENTRY, first)},
        {EACH_MODE(DEAD_ENTRY, second, DAT) EACH_LIVE_KIND(LIVE_ENTRY, second)},
    };
    const uint32_t mask = core->mask, first_origin = sides->origin[0], second_origin = sides->origin[1];
    uint32_t first_pc = sides->pc[0], second_pc = sides->pc[1], cycles = (until - sides->now) / 2;

    goto *handlers[0][core->kinds[first_pc]];
    EACH_LIVE_KIND(HANDLER, first)
    EACH_LIVE_KIND(HANDLER, second)

first_dies:
    return death_of(0);
second_dies:
    return death_of(1);
paused:
    sides->pc[0] = first_pc;
    sides->pc[1] = second_pc;
    sides->now = until;
    return UNDECIDED;
}
