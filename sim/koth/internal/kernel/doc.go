// Package kernel is the tuned simulator of koth, in C. It gives the plain
// interpreter's result for every battle, and plays few of its turns.
//
// # Orbits
//
// A warrior spends its life in a loop whose numbers grow by a constant in each
// lap. A rehearsal runs one lap to guess the constants. A survey then runs the
// lap on series (v + k·g in lap k) instead of numbers, and proves the guess by
// induction. Nothing is matched against patterns: junk in the loop, several
// pointers and code that rewrites itself are all just series. The pc may be one
// too, which covers imps and copiers. The result is an orbit:
//
//   - streams: its writes, each a store, a copy or a sum that walks the core;
//   - held cells: those that nothing else may write while a lap needs them;
//   - probes: moving reads, which must go on finding what the first one found;
//   - an expiry: the turn at which one of its own tests goes the other way.
//
// Sides that run in each other's code get one orbit between them.
//
// # Leaps
//
// The horizon is the first turn that either orbit does not cover. When a stream
// reaches a held cell is a linear congruence, so it costs a multiplication. The
// battle leaps there, and is a tie if that is its end. Otherwise it steps through
// the event, and surveys again.
//
// # The journal
//
// A leap writes nothing. Its streams go into a journal, and a cell works out its
// content only when it is read, following copies back through time. Two bombers
// thus settle a battle by touching a dozen cells, and only those are cleared for
// the next one. Nothing is prepared for a warrior or a pair, so a batch of one
// start costs no set-up.
//
// # The interpreter
//
// Leaps earn credit, and surveys spend it. When it runs out, as for a scanner
// that keeps finding bombs, the journal is carried out and a threaded interpreter
// plays a stretch. Then the battle tries to leap again.
//
// # Twins
//
// The two battles at one offset differ only in the order of the two turns in each
// cycle. That order matters only if the turns clash: one writes a cell that the
// other uses. Asked for both, the kernel plays one and watches for a clash, in
// its steps, in the interpreter, and in every read of the journal. If none comes,
// the twin ends alike. Otherwise it goes on alone: from the last leap before the
// clash if the journal still holds that, and else from the last checkpoint.
//
// # Tried and dropped
//
// No faster: direct branches to common kinds, stretches that double, a horizon
// without vectors, less inlining, one translation unit, and -O3 -march=native.
//
// # Files
//
//	cell.h       cells, the core, time
//	walk.h       moving addresses, and division by a stride
//	lanes.h      the same, eight at a time
//	journal.*    the core with streams pending
//	footprint.h  when two turns clash
//	turn.h       one turn on that core
//	orbit.h      what a survey finds
//	rehearse.*   the guess
//	survey.c     the proof
//	horizon.c    streams against held cells
//	probe.c      probes against the core and the streams
//	leap.*       when to survey and leap
//	interpret.*  the threaded interpreter
//	battle.*     the entry point
package kernel
