package redcodec

import (
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

// looseLoop is a few moves between a split and a jump, wired by the priors alone.
func (w *writer) looseLoop() {
	if w.chance(0.3) {
		w.code(redcode.MOV, redcode.ModI, unwritten(), unwritten())
	}
	w.code(redcode.SPL, redcode.ModB, draw.OneOf(w.r, immediate(w.Far(w.r)), unwritten()), unwritten())
	top := w.Next(lines.Code)
	for range draw.Between(w.r, 1, 3) {
		w.code(redcode.MOV, redcode.ModI, unwritten(), unwritten())
	}
	w.closeLoop(top.Plus(draw.OneOf(w.r, 0, 0, -1, 1)), unwritten())
}

// bomber throws at a pointer that a stride carries around the core.
func (w *writer) bomber() {
	step := w.Strides.Spread(w.r)
	bothFields := w.chance(0.5)
	otherStep := draw.OneOf(w.r, step, -step, w.Strides.Spread(w.r))
	var steps lines.Label
	if hasSpring := w.chance(0.8); hasSpring && !w.rules.ICWS88 {
		steps = w.spring(otherStep, step)
	} else {
		if hasSpring {
			w.spring(0, w.Far(w.r))
		}
		steps = w.data(lines.Tail, immediate(otherStep), immediate(step))
	}
	bomb := w.bomb(lines.Tail)

	// The pointers begin one step past the loop, so they come back to it last.
	top := w.Next(lines.Code)
	extra := draw.OneOf(w.r, 0, 0, 1, 1, 2)
	pointer := top.Plus(extra)
	for i := range extra {
		side := lines.B - i
		throw := w.code(redcode.MOV, redcode.ModI, direct(0), through(side, still, 0))
		w.Link(throw, lines.A, bomb)
		w.Link(throw, lines.B, pointer)
	}
	target := draw.OneOf(w.r, direct(0), through(w.pointerSide(), still, 0), through(w.pointerSide(), w.moving(), 0))
	target.Value = step + draw.Between(w.r, -4, 4)
	if bothFields {
		source := through(w.pointerSide(), draw.OneOf(w.r, still, w.moving()), otherStep+draw.Between(w.r, -4, 4))
		w.code(redcode.MOV, redcode.ModI, source, target)
		w.Link(w.code(redcode.ADD, redcode.ModF, direct(0), direct(-1)), lines.A, steps)
	} else {
		w.Link(w.code(redcode.MOV, redcode.ModI, direct(0), target), lines.A, bomb)
		w.code(redcode.ADD, redcode.ModAB, immediate(step), direct(-1))
	}
	w.closeLoop(top, w.sting())
}

// clear sweeps the core with bombs, cell by cell.
func (w *writer) clear() {
	w.sweep(w.gate(w.Far(w.r), w.Far(w.r)))
}

// scanner looks along a stride until it finds something, and sweeps from there.
func (w *writer) scanner() {
	step, gap := w.Strides.Spread(w.r), draw.Between(w.r, 1, w.Margin())
	first := draw.OneOf(w.r, step, w.Far(w.r))
	gate := w.gate(first+gap, first)
	top := w.Next(lines.Code)
	if w.rules.ICWS88 || w.chance(0.3) {
		w.Link(w.code(redcode.ADD, redcode.ModAB, immediate(step), direct(0)), lines.B, gate)
		w.Link(w.code(redcode.JMZ, redcode.ModF, direct(-1), through(lines.B, still, 0)), lines.B, gate)
	} else {
		add := w.code(redcode.ADD, redcode.ModF, direct(0), direct(0))
		w.Link(add, lines.A, w.data(lines.Tail, immediate(step), immediate(step)))
		w.Link(add, lines.B, gate)
		look := w.code(redcode.SNE, redcode.ModI, through(lines.A, still, 0), through(lines.B, still, 0))
		w.Link(look, lines.A, gate)
		w.Link(look, lines.B, gate)
		w.closeLoop(top, w.sting())
	}
	w.sweep(gate)
}

// gate writes the cell whose B field a sweep goes through, a little before the
// code. The cell before it is free to choose the sweep's bomb.
func (w *writer) gate(a, b int) lines.Label {
	w.data(lines.Head, immediate(0), immediate(0))
	gate := w.data(lines.Head, immediate(a), immediate(b))
	for range w.r.IntN(3) {
		w.data(lines.Head, direct(0), direct(0))
	}
	return gate
}

// sweep bombs through a gate. After a lap a bomb lands on the gate, so each bomb
// holds the distance that skips the warrior. Often the first lap stuns with SPL.
func (w *writer) sweep(gate lines.Label) {
	direction := up
	if w.rules.ICWS88 {
		direction = down
	}
	bomb, spring := w.bomb(lines.Head), w.spring(0, 0)
	beyond := w.Next(lines.Tail).Plus(draw.Between(w.r, 1, 4))
	w.Measure(lines.Field{Line: bomb, Side: lines.B}, gate, beyond)
	w.Measure(lines.Field{Line: spring, Side: lines.B}, gate, beyond)

	source, sourceCell := direct(0), bomb
	if !w.rules.ICWS88 && w.chance(0.6) {
		source, sourceCell = through(lines.A, still, 0), gate.Plus(-1)
		w.Link(sourceCell, lines.A, spring)
		w.Measure(lines.Field{Line: spring, Side: lines.A}, sourceCell, bomb)
		w.Measure(lines.Field{Line: bomb, Side: lines.A}, sourceCell, bomb)
	}
	top := w.Next(lines.Code)
	for range draw.Between(w.r, 1, 2) {
		throw := w.code(redcode.MOV, redcode.ModI, source, through(lines.B, direction, 0))
		w.Link(throw, lines.A, sourceCell)
		w.Link(throw, lines.B, gate)
	}
	if w.chance(0.5) {
		w.closeLoop(top, w.sting())
	} else {
		w.Link(w.closeLoop(top, through(lines.B, direction, 0)), lines.B, gate)
	}
}
