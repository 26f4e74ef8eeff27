// The interpreter for whatever cannot be leapt over.
#pragma once

#include "cell.h"

// koth_interpret plays whole cycles until a side dies or the time is `until`,
// which must be later than now.
Verdict koth_interpret(Core *core, Sides *sides, uint32_t until);
