package kothcodec

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome/internal/breed"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/koth"
)

// A writer draws one sketch: perhaps an opening, then a loop that closes, whose
// lines are wired to each other. How many lines it has, where its pointer lives
// and all its constants are left to chance.
type writer struct {
	lines.Sketch
	*breed.Priors
	r *rand.Rand
}

func (dialect) Sketch(r *rand.Rand, priors *breed.Priors) lines.Program {
	w := &writer{Priors: priors, r: r}
	if w.chance(0.3) {
		w.volley()
	}
	draw.OneOf(r, w.bomber, w.bomber, w.scanner)()
	return w.Program(priors.Machine)
}

func (w *writer) chance(probability float64) bool { return draw.Chance(w.r, probability) }

func relative(value int) lines.Operand { return operand(koth.Relative, value) }
func indirect(value int) lines.Operand { return operand(koth.Indirect, value) }

func (w *writer) code(op koth.Opcode, a, b lines.Operand) lines.Label {
	return w.Add(lines.Code, newLine(op, a, b))
}

func (w *writer) data(a, b int) lines.Label {
	return w.Add(lines.Tail, newLine(koth.DAT, relative(a), relative(b)))
}

// throw writes a line that copies a bomb to a target.
func (w *writer) throw(bomb lines.Label, target lines.Operand) lines.Label {
	throw := w.code(koth.MOV, relative(0), target)
	w.Link(throw, lines.A, bomb)
	return throw
}

// advance writes a line that adds a cell of steps to both fields of a pointer.
func (w *writer) advance(steps, pointer lines.Label) {
	add := w.code(koth.ADD, relative(0), relative(0))
	w.Link(add, lines.A, steps)
	w.Link(add, lines.B, pointer)
}

func (w *writer) jump(to lines.Label) {
	w.Link(w.code(koth.JMP, relative(0), relative(0)), lines.A, to)
}

// blank is a cell just past the warrior, which is a DAT until something lands there.
func (w *writer) blank() lines.Label { return w.Next(lines.Tail).Plus(draw.Between(w.r, 3, 6)) }

// volley throws once at each of some cells, with no loop to slow it.
func (w *writer) volley() {
	bomb, target, step := w.blank(), w.Far(w.r), w.Far(w.r)
	for range draw.Between(w.r, 1, max(1, w.MaxLength*3/4)) {
		w.throw(bomb, operand(koth.Immediate, target))
		target = w.Offset(target + step)
	}
}

// bomber throws at a pointer that a stride carries around the core.
func (w *writer) bomber() {
	step := draw.OneOf(w.r, w.Strides.Spread(w.r), w.Far(w.r))
	steps := w.data(0, step)
	bomb := draw.OneOf(w.r, steps, w.blank())
	if w.chance(0.5) {
		bomb = w.data(0, w.Far(w.r))
	}
	top := w.Next(lines.Code)
	// A bomb thrown through the cell that the last one hit flies on by its B field.
	extra := draw.OneOf(w.r, 0, 1, 1, 2)
	pointer := top.Plus(extra)
	for range extra {
		w.Link(w.throw(bomb, indirect(0)), lines.B, pointer)
	}
	first := draw.OneOf(w.r, step+draw.Between(w.r, -4, 4), w.Far(w.r))
	w.throw(bomb, draw.OneOf(w.r, relative(first), indirect(first)))
	w.advance(steps, pointer)
	w.jump(top)
}

// scanner looks along a stride, and bombs what it finds.
func (w *writer) scanner() {
	step, first := w.Strides.Spread(w.r), w.Far(w.r)
	top := w.Next(lines.Code)
	look := top.Plus(1)
	if w.chance(0.6) {
		w.advance(w.data(0, step), look)
		w.code(koth.JMZ, relative(-1), relative(first))
	} else {
		w.advance(w.data(step, step), look)
		w.code(koth.CMP, relative(first+draw.OneOf(w.r, draw.Between(w.r, 1, w.Margin()), w.Far(w.r))), relative(first))
		w.jump(top)
	}
	attack := w.throw(w.blank(), indirect(0))
	w.Link(attack, lines.B, look)
	if w.chance(0.3) {
		w.advance(w.data(0, draw.Signed(w.r, draw.Count(w.r, 4))), look)
		top = attack
	}
	w.jump(top)
}
