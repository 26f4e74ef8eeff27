// Playing a battle by leaps.
#pragma once

#include "orbit.h"

// koth_leap plays through the journal until the battle ends, at `end` at the
// latest, or the journal's credit runs out. `orbits` is room to work in.
Verdict koth_leap(Journal *journal, Orbit orbits[2], Sides *sides, uint32_t end);
