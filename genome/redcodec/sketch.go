package redcodec

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome/internal/breed"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

// A writer draws one sketch: one or two parts that run side by side. A part is a
// loop whose lines are wired to each other. How many lines it has, which fields
// hold its pointers, which way they move and all its constants are left to chance.
type writer struct {
	lines.Sketch
	*breed.Priors
	r     *rand.Rand
	rules *redcode.Rules
}

func (d *dialect) Sketch(r *rand.Rand, priors *breed.Priors) lines.Program {
	w := &writer{Priors: priors, r: r, rules: &d.rules}
	if w.chance(0.2) {
		fork := w.code(redcode.SPL, redcode.ModB, direct(0), w.sting())
		w.part()
		w.Link(fork, lines.A, w.Next(lines.Code))
	}
	w.part()
	return w.Program(d.machine)
}

func (w *writer) part() {
	parts := []func(){w.looseLoop, w.bomber, w.clear, w.scanner, w.parallelCopier, w.serialCopier, w.imps}
	weights := draw.Weights{2, 2, 1, 2, 3, 0.3, 0.5}
	if w.rules.ICWS88 || w.rules.Processes < 16 {
		weights = draw.Weights{2, 3, 1, 2, 1, 2, 0.5}
	}
	parts[weights.Pick(w.r)]()
}

func (w *writer) chance(probability float64) bool { return draw.Chance(w.r, probability) }

func (w *writer) code(op redcode.Opcode, modifier redcode.Modifier, a, b lines.Operand) lines.Label {
	return w.Add(lines.Code, newLine(op, modifier, a, b))
}

func (w *writer) data(section lines.Section, a, b lines.Operand) lines.Label {
	return w.Add(section, newLine(redcode.DAT, redcode.ModF, a, b))
}

func direct(value int) lines.Operand    { return operand(redcode.Direct, value) }
func immediate(value int) lines.Operand { return operand(redcode.Immediate, value) }
func unwritten() lines.Operand          { return lines.Operand{Mode: lines.Unwritten} }

// A motion is what an indirect operand does to its pointer.
type motion int

const (
	still motion = iota
	down
	up
)

// through is an operand that goes through one field of a cell.
func through(side lines.Side, m motion, cell int) lines.Operand {
	modes := [2][3]redcode.Mode{
		lines.A: {redcode.IndirectA, redcode.PredecrementA, redcode.PostincrementA},
		lines.B: {redcode.IndirectB, redcode.PredecrementB, redcode.PostincrementB},
	}
	return operand(modes[side][m], cell)
}

// pointerSide draws a field to hold a pointer. In '88 only B can.
func (w *writer) pointerSide() lines.Side {
	if w.rules.ICWS88 {
		return lines.B
	}
	return w.r.IntN(2)
}

func (w *writer) moving() motion {
	if w.rules.ICWS88 {
		return down
	}
	return draw.OneOf(w.r, down, up)
}

// sting is an operand that changes a far cell in passing.
func (w *writer) sting() lines.Operand { return through(w.pointerSide(), w.moving(), w.Far(w.r)) }

// spring writes a line that sends a steady stream of processes into the next, so
// that one hit does not end the loop. Its fields are free to hold numbers.
func (w *writer) spring(a, b int) lines.Label {
	return w.code(redcode.SPL, redcode.ModB, immediate(a), operand(draw.OneOf(w.r, redcode.Immediate, redcode.PredecrementB), b))
}

// closeLoop jumps back to top, and mostly lays a trail of decrements meanwhile.
func (w *writer) closeLoop(top lines.Label, b lines.Operand) lines.Label {
	jump := w.code(draw.OneOf(w.r, redcode.DJN, redcode.DJN, redcode.JMP), redcode.ModF, direct(0), b)
	w.Link(jump, lines.A, top)
	return jump
}

// bomb writes a line that kills whatever runs it.
func (w *writer) bomb(section lines.Section) lines.Label {
	small := through(w.pointerSide(), w.moving(), draw.OneOf(w.r, 1, 1, -1, 0))
	ring := through(w.pointerSide(), down, w.Strides.Ring(w.r))
	return w.data(section, draw.OneOf(w.r, small, ring, w.sting()), draw.OneOf(w.r, small, small, w.sting()))
}

// multiply writes lines that turn one process into count, all on the next line.
func (w *writer) multiply(count int) {
	if count == 1 {
		return
	}
	w.multiply((count + 1) / 2)
	if count%2 == 0 {
		w.code(redcode.SPL, redcode.ModB, direct(1), w.sting())
	} else {
		// The first process turns this into the SPL above it, for all the others.
		w.code(redcode.MOV, redcode.ModI, direct(-1), direct(0))
	}
}
