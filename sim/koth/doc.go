// Package koth is the Nano Core War of Code Golf question 47581, by PhiNotPi. It
// has nothing to do with Redcode's nano hill.
//
// # The machine
//
// The core is a ring of cells, at first DAT #0 #0. A cell is an opcode and two
// operands, A and B, each a [Mode] and a 32-bit field. Fields wrap and are never
// reduced; only addresses are taken modulo the core's size. Each side has one
// process, and the sides take turns. A turn resolves both operands, and then:
//
//	DAT  the side dies
//	MOV  copies the whole cell at A to B
//	ADD  adds both fields at A to those at B
//	SUB  subtracts them
//	JMP  goes to A
//	JMZ  goes to A if both fields at B are 0
//	CMP  skips a line if either field at A differs from that at B
//
// A battle in which both sides get all their turns is a tie.
//
// # Starts
//
// The first mover lies at 0, and the other at each address from its end on,
// short of touching its start. Then they swap. Start 2k has b at len(a) + k from
// a, and a moving first. Start 2k+1 has b one cell further on, and moving first.
//
// # Two simulators
//
// A [sim.Replay] is the plain interpreter in machine.go. A [sim.Arena] is a C
// kernel that proves what each side's loop will do and leaps to the next turn at
// which they meet; internal/kernel describes it. With the purego build tag, or
// without cgo, an arena runs the plain interpreter.
package koth
