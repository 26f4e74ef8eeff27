// Package kernel plays Redcode battles fast, with the plain interpreter's results.
//
// A cell is 8 bytes, so MOV.I is a load and a store. Addresses count back from
// the end of the core, from -size to -1. A sum of an address and a field then
// carries exactly when it has to wrap, which costs no branch.
//
// There are no process queues, only a schedule: a row for each coming cycle,
// with the address that each living side will run in it. Each side takes one
// process a cycle, so the current row is the head of every queue and the clock
// too. A side adds processes at the foot of its own column, and is dead when the
// clock catches up with that. Its column is then taken out. Rows never wrap round;
// now and then the live ones slide back.
//
// turns.c plays a slice of turns. Each cell carries the number of its handler.
// MOV.I, SPL, JMP, DJN and DAT have a handler for each pair of modes. Other words
// take two jumps: one on the modes, and one on the opcode.
// Under read or write limits, every word goes to one careful handler in place of
// the first jump, so the limits cost nothing when they are off.
//
// Between slices, battle.c looks for proof of a tie: every side has more processes
// than it has turns left, or no DAT, DIV or MOD is left in the core.
//
// watch.c runs one warrior alone for a profile, and marks the cells that it uses.
//
// These were tried, and measured slower:
//   - choosing the handler with conditional branches, also in a tree shaped by how often each runs;
//   - sorting the turns of many battles by handler;
//   - fewer handlers, which take part of each mode from the cell and need no branch for it;
//   - a C function for each handler, called from a loop.
//
// AVX2 code that played 16 or 32 duels in step, with no branch for an instruction, was 1.1 to 1.3 times
// as fast on nano with its lanes always full, and slower on larger cores. Stores and loads lane by lane took
// most of its time, and with a few hundred battles at once its idle lanes take the gain.
//
// A jump to the next handler from the end of each gained nothing, and queue lengths in registers 2%.
// Proving ties by a repeated state would save at most 4% of the turns on nano and 1% on larger cores,
// and by a core without MOV.I 1%.
//
// Handlers of their own for the other opcodes' direct and immediate modes gained nothing.
// x86-64 assembly, with a handler for every word and each side, gained nothing on an AMD
// EPYC and a tenth on an Intel Xeon.
package kernel
