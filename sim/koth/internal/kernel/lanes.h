// Eight walks at once, in vectors that every 64-bit processor has.
#pragma once

#include <string.h>

#include "walk.h"

enum { LANES = 8 };
typedef uint16_t Lanes __attribute__((vector_size(2 * LANES)));
typedef int16_t SignedLanes __attribute__((vector_size(2 * LANES)));

INLINE Lanes spread(uint16_t x) { return (Lanes){x, x, x, x, x, x, x, x}; }

INLINE Lanes load_lanes(const uint16_t *values) {
    Lanes lanes;
    memcpy(&lanes, values, sizeof lanes);
    return lanes;
}

// A quotient is a distance times a divisor's inverse, reduced: the lap that
// covers the distance, not yet shifted. last_quotient is that of lap `laps` - 1.
INLINE uint16_t last_quotient(Divisor divisor, uint32_t laps) { return (least(laps, divisor.round) << divisor.shift) - 1; }

// covered sets the lanes whose quotients are on track and no later than `last`.
INLINE SignedLanes covered(Lanes quotients, Lanes off_track, Lanes last) {
    return ((quotients & off_track) == 0) & ~((SignedLanes)quotients > (SignedLanes)last);
}

// lane_bits has bit 8i set for each lane i that is set.
INLINE uint64_t lane_bits(SignedLanes lanes) {
    typedef int8_t Bytes __attribute__((vector_size(LANES)));
    Bytes bytes = __builtin_convertvector(lanes, Bytes);
    uint64_t bits;
    memcpy(&bits, &bytes, sizeof bits);
    return bits & 0x0101010101010101;
}

INLINE uint32_t first_lane(uint64_t bits) { return __builtin_ctzll(bits) / 8; }
