// The interpreter for whatever cannot be leapt over.
#pragma once

#include "cell.h"

// koth_interpret plays whole cycles until a side dies or the time is `until`,
// which must be later than now. Told to watch, it also stops at the start of a
// cycle that might go differently with the other side moving first.
Verdict koth_interpret(Core *core, Sides *sides, uint32_t until, bool watch);
