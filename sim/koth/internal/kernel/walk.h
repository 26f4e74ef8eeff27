// Addresses that move by a constant, and when they reach a given cell.
#pragma once

#include "cell.h"

// NEVER is later than any lap, and small enough to multiply by a period.
enum { NEVER = 1 << 22 };

// A Walk is at the address at + k * stride in lap k. Both are reduced.
typedef struct {
    uint32_t at, stride;
} Walk;

INLINE uint32_t walk_at(Walk walk, uint32_t lap, uint32_t mask) { return (walk.at + lap * walk.stride) & mask; }

// A Divisor divides by a stride, modulo the core's size. The stride is an odd
// number times 2^shift, so it reaches every 2^shift-th cell once in a round.
typedef struct {
    uint32_t inverse; // of the odd number
    uint32_t shift;
    uint32_t round;     // in laps
    uint32_t off_track; // the bits that no multiple of the stride has
} Divisor;

// Newton's step doubles the number of bits in which x is the inverse of odd.
INLINE uint32_t refine_inverse(uint32_t odd, uint32_t x) { return x * (2 - odd * x); }
INLINE uint32_t inverse_20_bits(uint32_t odd) { return refine_inverse(odd, refine_inverse(odd, (3 * odd) ^ 2)); }

INLINE Divisor divisor_of(uint32_t stride, uint32_t mask) {
    stride |= mask + 1; // a stride of 0 goes once round the core
    uint32_t shift = __builtin_ctz(stride);
    return (Divisor){inverse_20_bits(stride >> shift), shift, (mask + 1) >> shift, (1u << shift) - 1};
}

// laps_to_cover is the first lap in which a walk has gone a distance, or NEVER.
INLINE uint32_t laps_to_cover(Divisor divisor, uint32_t distance, uint32_t mask) {
    return distance & divisor.off_track ? NEVER : (distance * divisor.inverse & mask) >> divisor.shift;
}

// next_visit is the first lap, from `from` on, that repeats the address of `lap`.
INLINE uint32_t next_visit(Divisor divisor, uint32_t lap, uint32_t from) {
    return from + ((lap - from) & (divisor.round - 1));
}
