package redcodec

import (
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

// parallelCopier has about as many processes as lines, running in step, so that
// one MOV copies all of it. It throws bombs between one copy and the next.
func (w *writer) parallelCopier() {
	copies, throws := draw.OneOf(w.r, 1, 1, 2, 2, 3), draw.OneOf(w.r, 0, 1, 1, 2, 2, 3)
	copiesBack, hasBomb := w.chance(0.6), throws > 0 && w.chance(0.6)
	length := 2*copies + throws
	if copiesBack {
		length += 2
	}
	if hasBomb {
		length++
	}
	w.multiply(length + draw.OneOf(w.r, 0, 0, 0, 1, 2))
	bomb := w.Next(lines.Code).Plus(length - 1)

	var source lines.Field
	for range copies {
		// One field of the split aims it and the copy, and the other walks the original.
		aim := w.pointerSide()
		source = lines.Field{Line: w.leap(redcode.SPL, aim), Side: 1 - aim}
		w.code(redcode.MOV, redcode.ModI, through(source.Side, up, -1), through(aim, up, -1))
	}
	for range throws {
		if hasBomb && w.chance(0.8) {
			w.Link(w.code(redcode.MOV, redcode.ModI, direct(0), w.sting()), lines.A, bomb)
		} else {
			near := through(w.pointerSide(), w.moving(), draw.Between(w.r, -1, 1))
			w.code(redcode.MOV, redcode.ModI, draw.OneOf(w.r, immediate(1), immediate(w.Far(w.r)), w.sting()), draw.OneOf(w.r, near, w.sting(), w.sting()))
		}
	}
	if copiesBack {
		aim := w.pointerSide()
		w.Link(w.code(redcode.MOV, redcode.ModI, through(source.Side, down, 0), through(aim, down, 1)), lines.A, source.Line)
		w.leap(draw.OneOf(w.r, redcode.JMP, redcode.DJN, redcode.JMZ, redcode.SPL), aim)
	}
	if hasBomb {
		w.bomb(lines.Code)
	}
}

// leap writes a jump to a far cell, whose distance is in one field. The other is 0.
func (w *writer) leap(op redcode.Opcode, aim lines.Side) lines.Label {
	distance := w.Far(w.r)
	if aim == lines.A {
		return w.code(op, redcode.ModF, direct(distance), direct(0))
	}
	return w.code(op, redcode.ModF, through(lines.B, still, 0), through(w.pointerSide(), w.moving(), distance))
}

// serialCopier copies itself in a counted loop, which needs only one process.
func (w *writer) serialCopier() {
	top := w.code(redcode.MOV, redcode.ModAB, immediate(0), direct(-1))
	counter := top.Plus(-1)
	copying := w.code(redcode.MOV, redcode.ModI, through(lines.B, still, -2), through(lines.B, down, 0))
	w.code(redcode.DJN, redcode.ModB, direct(-1), direct(-3))
	aim := w.code(redcode.SPL, redcode.ModB, through(lines.B, still, 0), direct(w.Far(w.r)))
	w.Link(copying, lines.B, aim)
	for range w.r.IntN(3) {
		w.code(redcode.MOV, redcode.ModI, unwritten(), w.sting())
	}
	w.Link(w.code(redcode.ADD, redcode.ModAB, immediate(w.Far(w.r)), direct(0)), lines.B, aim)
	last := w.closeLoop(top, w.sting())
	w.Measure(lines.Field{Line: top, Side: lines.A}, counter, last)
}

// imps sends processes, one ring step apart, after a line that copies itself.
func (w *writer) imps() {
	step := w.Strides.Ring(w.r)
	w.spring(0, w.Far(w.r))
	w.code(redcode.ADD, redcode.ModAB, immediate(step), direct(1))
	launch := w.code(redcode.JMP, redcode.ModB, through(lines.B, still, 0), direct(0))
	// An immediate source is the line itself too, and no change to its field harms it.
	itself := immediate(w.Far(w.r))
	if w.rules.ICWS88 {
		itself = direct(0)
	}
	imp := w.code(redcode.MOV, redcode.ModI, itself, direct(step))
	w.Link(launch, lines.B, imp.Plus(-step))
}
