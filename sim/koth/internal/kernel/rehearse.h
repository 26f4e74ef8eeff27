// A dry run of one lap, to guess at an orbit.
#pragma once

#include "orbit.h"

// A Guess is only a hint: the survey proves or rejects it.
typedef struct {
    uint32_t cycles, steps; // in a lap
    uint32_t strides[2];    // how far each side's code moves
    uint64_t growing;       // the addresses, modulo 64, of the writes that have a growth
    uint32_t count;
    struct {
        uint32_t address;
        Fields growth;
    } writes[MAX_STEPS];
} Guess;

// koth_rehearse runs the movers until each is back at the instruction it began
// with, or at a copy of it. It leaves the core as it was.
bool koth_rehearse(Journal *journal, const Sides *sides, unsigned movers, unsigned ways, Guess *guess);

INLINE Fields guessed_growth(const Guess *guess, uint32_t address) {
    if (!(guess->growing >> address % 64 & 1)) return 0;
    for (uint32_t i = 0; i < guess->count; i++)
        if (guess->writes[i].address == address) return guess->writes[i].growth;
    return 0;
}
