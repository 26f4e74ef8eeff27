package redcodec

import (
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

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
	if w.icws88 {
		return lines.B
	}
	return w.r.IntN(2)
}

// forward is the way that a pointer usually walks. In '88 it can only go down.
func (w *writer) forward() motion {
	if w.icws88 {
		return down
	}
	return up
}

func (w *writer) moving() motion { return draw.OneOf(w.r, down, w.forward()) }

// sideAttack is an operand that changes a far cell in passing.
func (w *writer) sideAttack() lines.Operand { return through(w.pointerSide(), w.moving(), w.Far(w.r)) }

// constant is often about the stride: a pointer that begins there comes back to
// the warrior last.
func (w *writer) constant() int {
	return draw.OneOf(w.r, w.stride+draw.Between(w.r, -4, 4), w.Far(w.r))
}

// data writes a line that is not run. Before the code it may keep its distance,
// so that a pointer in it can be overwritten without harm to the loop.
func (w *writer) data(section lines.Section, a, b lines.Operand) lines.Label {
	if section == lines.Head && w.chance(0.5) {
		w.Add(section, lines.Line{})
	}
	return w.Add(section, newLine(redcode.DAT, redcode.ModF, a, b))
}

// target gives the latest far pointer, in a line of its own if there was none.
func (w *writer) target() lines.Field {
	if len(w.targets) == 0 {
		first := w.constant()
		holder := w.data(lines.Head, immediate(first+draw.Between(w.r, 1, w.Margin())), immediate(first))
		w.targets = append(w.targets, lines.Field{Line: holder, Side: draw.OneOf(w.r, lines.B, w.pointerSide())})
	}
	return w.targets[len(w.targets)-1]
}

// source gives the latest pointer to the warrior itself. In '88 a leap has no
// field to spare for one.
func (w *writer) source() lines.Field {
	if len(w.sources) == 0 || w.icws88 {
		holder := w.data(lines.Head, immediate(0), immediate(0))
		w.sources = append(w.sources, lines.Field{Line: holder, Side: w.pointerSide()})
	}
	return w.sources[len(w.sources)-1]
}

// follow is an operand, for one side of the next line, that goes through a pointer.
func (w *writer) follow(side lines.Side, pointer lines.Field, m motion) lines.Operand {
	w.Link(w.here(), side, pointer.Line)
	return through(pointer.Side, m, 0)
}

// aim is the B operand of a throw: through a pointer, or a far pointer itself.
// Processes in step each need a cell of their own, so their pointer must walk.
func (w *writer) aim() lines.Operand {
	if w.inStep {
		return draw.OneOf(w.r, w.sideAttack(), w.sideAttack(), through(w.pointerSide(), w.moving(), draw.Between(w.r, -1, 1)))
	}
	m := draw.OneOf(w.r, still, w.moving())
	if w.chance(0.3) || len(w.targets) > 0 && w.chance(0.6) {
		return w.follow(lines.B, w.target(), m)
	}
	w.targets = append(w.targets, lines.Field{Line: w.here(), Side: lines.B})
	if m == still {
		return direct(w.constant())
	}
	return through(w.pointerSide(), m, w.constant())
}

// bomb gives a line to throw, mostly one that is thrown already. Its fields spoil
// the pointers around where it lands, or are about the warrior's length, so that
// a pointer which it overwrites skips the code.
func (w *writer) bomb() lines.Label {
	if len(w.bombs) == 0 || w.chance(0.15) {
		field := func() lines.Operand {
			value := draw.OneOf(w.r, 1, w.Strides.Ring(w.r), w.Far(w.r), w.Length()+draw.Between(w.r, 4, 4+w.Margin()))
			return through(w.pointerSide(), w.moving(), value)
		}
		w.bombs = append(w.bombs, w.data(lines.Tail, field(), field()))
	}
	return w.bombs[len(w.bombs)-1]
}
