// The two turns of a cycle clash if one writes a cell that the other uses.
// Turns that do not clash give the same core in either order.
#pragma once

#include "cell.h"

enum { NOWHERE = MAX_CORE_SIZE };

// An Operand's `direct` is its address before any indirection.
typedef struct {
    size_t direct, address;
} Operand;

// A Footprint has every cell that a turn used. It may also keep some from
// earlier turns: that is cheaper than clearing them, and seldom raises an alarm.
typedef struct {
    uint32_t pc, a_pointer, b_pointer, a, b;
    uint32_t target; // of this very turn, or NOWHERE
} Footprint;

INLINE Footprint no_footprint(void) { return (Footprint){NOWHERE, NOWHERE, NOWHERE, NOWHERE, NOWHERE, NOWHERE}; }

INLINE bool writes(unsigned opcode) { return opcode >= MOV && opcode <= SUB; }
INLINE bool uses_a(unsigned opcode) { return opcode != JMP && opcode != JMZ; }
INLINE bool uses_b(unsigned opcode) { return opcode != JMP; }

// record notes the first turn of a cycle.
INLINE void record(Footprint *first, uint8_t kind, size_t pc, Operand a, Operand b) {
    const unsigned opcode = opcode_of(kind);
    first->pc = pc;
    first->target = writes(opcode) ? b.address : NOWHERE;
    if (mode_of(kind, A) == INDIRECT) first->a_pointer = a.direct;
    if (uses_b(opcode) && mode_of(kind, B) == INDIRECT) first->b_pointer = b.direct;
    if (uses_a(opcode)) first->a = a.address;
    if (uses_b(opcode)) first->b = b.address;
}

// The empty asm keeps each test a branch that is never taken, which beats combining them.
INLINE bool same_address(uint32_t x, uint32_t y) {
    __asm__ volatile("");
    return UNLIKELY(x == y);
}

// clashes tests the second turn of a cycle against the first.
INLINE bool clashes(const Footprint *first, uint8_t kind, size_t pc, Operand a, Operand b) {
    const unsigned opcode = opcode_of(kind);
    if (same_address(first->target, pc)) return true;
    if (mode_of(kind, A) == INDIRECT && same_address(first->target, a.direct)) return true;
    if (uses_b(opcode) && mode_of(kind, B) == INDIRECT && same_address(first->target, b.direct)) return true;
    if (uses_a(opcode) && same_address(first->target, a.address)) return true;
    if (!writes(opcode)) return uses_b(opcode) && same_address(first->target, b.address);
    return same_address(b.address, first->pc) || same_address(b.address, first->a) || same_address(b.address, first->b) ||
           same_address(b.address, first->a_pointer) || same_address(b.address, first->b_pointer);
}
