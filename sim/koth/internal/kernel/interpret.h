// The interpreters, for whatever cannot be leapt over. Both work straight on
// the core, so the journal must be empty.
#pragma once

#include "orbit.h"

// koth_interpret plays whole cycles until a side dies or the time is `until`,
// which must be later than now.
Verdict koth_interpret(Core *core, Sides *sides, uint32_t until);

// koth_interpret_one does the same if one side is in a loop that does not look
// at the core, and interprets only the other. It stops early where anything
// touches that loop, and at once if there is none.
Verdict koth_interpret_one(Journal *journal, Orbit *orbit, Sides *sides, uint32_t until);
