// What the threaded interpreters share. Each kind of instruction has a handler
// with its opcode and modes compiled in, which ends in its own jump to the next.
#pragma once

#include "cell.h"

INLINE uint32_t direct(const Core *core, uint32_t mask, int mode, int operand, uint32_t pc, uint32_t origin) {
    return ((mode == IMMEDIATE ? origin : pc) + field(core->fields[pc], operand)) & mask;
}

INLINE uint32_t resolve(const Core *core, uint32_t mask, int mode, int operand, uint32_t pc, uint32_t origin) {
    const uint32_t address = direct(core, mask, mode, operand, pc, origin);
    return mode == INDIRECT ? (address + field(core->fields[address], operand)) & mask : address;
}

// execute runs an instruction other than DAT, and says whether it jumps to a.
// If not, it moves the pc on.
INLINE bool execute(Core *core, uint32_t mask, int opcode, uint32_t a, uint32_t b, uint32_t *pc) {
    if (opcode == JMP || (opcode == JMZ && core->fields[b] == 0)) return true;
    if (opcode == MOV) put(core, b, get(core, a));
    if (opcode == ADD) core->fields[b] = plus(core->fields[b], core->fields[a]);
    if (opcode == SUB) core->fields[b] = minus(core->fields[b], core->fields[a]);
    if (opcode == CMP && core->fields[a] != core->fields[b]) {
        *pc = (*pc + 2) & mask;
    } else {
        *pc = (*pc + 1) & mask;
    }
    return false;
}

#define EACH_B_MODE(X, side, op, a) X(side, op, a, IMMEDIATE) X(side, op, a, RELATIVE) X(side, op, a, INDIRECT)
#define EACH_MODE(X, side, op) \
    EACH_B_MODE(X, side, op, IMMEDIATE) EACH_B_MODE(X, side, op, RELATIVE) EACH_B_MODE(X, side, op, INDIRECT)
#define EACH_LIVE_KIND(X, side)                                             \
    EACH_MODE(X, side, MOV) EACH_MODE(X, side, ADD) EACH_MODE(X, side, SUB) \
    EACH_MODE(X, side, JMP) EACH_MODE(X, side, JMZ) EACH_MODE(X, side, CMP)

// HANDLERS fills a table by kind with a side's labels.
#define LIVE_ENTRY(side, op, a, b) [KIND(op, a, b)] = &&side##op##a##b,
#define DEAD_ENTRY(side, op, a, b) [KIND(op, a, b)] = &&side##_dies,
#define HANDLERS(side) EACH_MODE(DEAD_ENTRY, side, DAT) EACH_LIVE_KIND(LIVE_ENTRY, side)

// UNIQUE differs at each use, or the compiler would merge the handlers' last
// jumps into one, which is harder to predict.
#define UNIQUE __asm__ volatile("" ::"i"(__COUNTER__))
