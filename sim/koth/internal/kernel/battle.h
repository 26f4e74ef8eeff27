// The kernel's entry point.
#pragma once

#include "orbit.h"

// An Arena holds no pointers, so that Go can own it. A zeroed one is ready once
// it has its core's mask and the end.
typedef struct {
    Journal journal;
    Orbit orbits[2];
    Core spare;   // where a twin waits
    uint32_t end; // the turn at which a battle is a tie
} Arena;

// A Place puts b at an offset from a.
typedef struct {
    uint16_t offset;
    uint16_t firsts;     // the set of first movers to play, where a is 0 and b is 1
    uint8_t outcomes[2]; // for a, by first mover
    uint32_t cycles[2];  // how many each battle began
} Place;

enum { BYTES_PER_LINE = 9 }; // a kind, then the fields, little-endian

// koth_play plays two warriors, given as their code.
void koth_play(Arena *arena, const uint8_t *a, uint32_t a_lines, const uint8_t *b, uint32_t b_lines,
               Place *places, uint32_t count);
