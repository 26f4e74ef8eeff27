package kothcodec

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome/internal/breed"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/koth"
)

// A role is the job of a line, or of two that only make sense together.
type role int

const (
	edge    role = iota // where a sketch begins and ends
	opening             // a throw that runs once, before any loop
	throw               // moves a bomb to a target
	step                // adds a stride to a pointer
	look                // loops until a target is not empty
	closing             // jumps back
	roles
)

// follows gives the odds of each role after one. A warrior that runs off its end
// dies, so only a jump may end a sketch.
func follows(previous role) draw.Weights {
	return [roles]draw.Weights{
		edge:    {opening: 2, throw: 5, step: 3},
		opening: {opening: 20, throw: 1, step: 1},
		throw:   {throw: 3, step: 4, closing: 3},
		step:    {throw: 3, step: .2, look: 2, closing: 4},
		look:    {throw: 8, step: 1},
		closing: {edge: 1},
	}[previous]
}

// A writer draws one sketch, a role at a time. It follows no plan: loops close,
// neighbours share pointers and fields share a stride, and the rest is chance.
type writer struct {
	lines.Sketch
	*breed.Priors
	r *rand.Rand

	stride   int
	top      lines.Label   // where the loop began
	pointers []lines.Label // the lines whose B field points far away, the latest last
	bombs    []lines.Label
}

func (dialect) Sketch(r *rand.Rand, priors *breed.Priors) lines.Program {
	w := &writer{Priors: priors, r: r, stride: priors.Strides.Spread(r)}
	w.top = w.here()
	write := [roles]func(){opening: w.opening, throw: w.throw, step: w.step, look: w.look, closing: w.closing}
	for next := role(follows(edge).Pick(r)); next != edge; next = role(follows(next).Pick(r)) {
		write[next]()
	}
	return w.Program(priors.Machine)
}

func (w *writer) opening() {
	w.Link(w.code(koth.MOV, relative(0), operand(koth.Immediate, w.Far(w.r))), lines.A, w.bomb())
	w.top = w.here()
}

func (w *writer) throw() { w.Link(w.code(koth.MOV, relative(0), w.aim()), lines.A, w.bomb()) }

// step leaves the pointer's A field alone more often than not, since ADD changes
// both. With no pointer yet, it takes the next line for one.
func (w *writer) step() {
	pointer := w.here().Plus(1)
	if len(w.pointers) > 0 {
		pointer = w.pointers[len(w.pointers)-1]
	}
	steps := w.data(draw.OneOf(w.r, 0, 0, 0, w.stride), w.stride)
	if len(w.bombs) == 0 {
		w.bombs = append(w.bombs, steps)
	}
	add := w.code(koth.ADD, relative(0), relative(0))
	w.Link(add, lines.A, steps)
	w.Link(add, lines.B, pointer)
}

func (w *writer) look() {
	if draw.Chance(w.r, 0.6) {
		w.Link(w.code(koth.JMZ, relative(0), w.aim()), lines.A, w.top)
	} else {
		w.code(koth.CMP, relative(w.constant()), w.aim())
		w.closing()
	}
}

func (w *writer) closing() { w.Link(w.code(koth.JMP, relative(0), relative(0)), lines.A, w.top) }

// aim is the next line's B operand: through the latest pointer, or one itself.
func (w *writer) aim() lines.Operand {
	if len(w.pointers) > 0 && draw.Chance(w.r, 0.85) {
		w.Link(w.here(), lines.B, w.pointers[len(w.pointers)-1])
		return operand(koth.Indirect, 0)
	}
	w.pointers = append(w.pointers, w.here())
	return operand(draw.OneOf(w.r, koth.Relative, koth.Indirect), w.constant())
}

// bomb gives a line to throw, mostly one that is thrown already, or else a cell
// just past the warrior, which is a DAT until something lands there.
func (w *writer) bomb() lines.Label {
	if len(w.bombs) == 0 || draw.Chance(w.r, 0.1) {
		bomb := w.Next(lines.Tail).Plus(draw.Between(w.r, 2, 5))
		if draw.Chance(w.r, 0.7) {
			bomb = w.data(0, w.Far(w.r))
		}
		w.bombs = append(w.bombs, bomb)
	}
	return w.bombs[len(w.bombs)-1]
}

// constant is often about the stride: a pointer that begins there comes back to
// the warrior last.
func (w *writer) constant() int {
	return draw.OneOf(w.r, w.stride+draw.Between(w.r, -4, 4), w.Far(w.r))
}

// here is the line about to be written.
func (w *writer) here() lines.Label { return w.Next(lines.Code) }

func (w *writer) code(op koth.Opcode, a, b lines.Operand) lines.Label {
	return w.Add(lines.Code, newLine(op, a, b))
}

func (w *writer) data(a, b int) lines.Label {
	return w.Add(lines.Tail, newLine(koth.DAT, relative(a), relative(b)))
}

func relative(value int) lines.Operand { return operand(koth.Relative, value) }
