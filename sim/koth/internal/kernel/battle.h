// The kernel's entry point.
#pragma once

#include "orbit.h"

// An Arena holds no pointers, so that Go can own it. A zeroed one is ready once
// it has its core's mask and the end.
typedef struct {
    Journal journal;
    Orbit orbits[2];
    uint32_t end; // the turn at which a battle is a tie
} Arena;

// A Start puts b at an offset from a.
typedef struct {
    uint16_t offset;
    uint8_t first;   // 0 if a moves first, 1 if b does
    uint8_t outcome; // for a, once it is played
} Start;

enum { BYTES_PER_LINE = 9 }; // a kind, then the fields, little-endian

// koth_play plays two warriors, given as their code.
void koth_play(Arena *arena, const uint8_t *a, uint32_t a_lines, const uint8_t *b, uint32_t b_lines,
               Start *starts, uint32_t count);
