//go:build cgo && !purego

// Each side has its own copy of the handlers, which jump to the other side's. So
// the processor learns the two loops together, and overlaps their turns.

#include "interpret.h"

#include "handlers.h"

#define AFTER_first goto *handlers[1][core->kinds[second_pc]];
#define AFTER_second                          \
    if (UNLIKELY(--cycles == 0)) goto paused; \
    goto *handlers[0][core->kinds[first_pc]];

#define HANDLER(side, op, a_mode, b_mode)                                            \
    side##op##a_mode##b_mode: {                                                      \
        const uint32_t a = resolve(core, mask, a_mode, A, side##_pc, side##_origin); \
        const uint32_t b = resolve(core, mask, b_mode, B, side##_pc, side##_origin); \
        if (execute(core, mask, op, a, b, &side##_pc)) side##_pc = a;                \
        UNIQUE;                                                                      \
        AFTER_##side                                                                 \
    }

Verdict koth_interpret(Core *core, Sides *sides, uint32_t until) {
    static const void *const handlers[2][KIND(CMP + 1, 0, 0)] = {{HANDLERS(first)}, {HANDLERS(second)}};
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
