package breed

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
)

// These mutations keep operands working together, where a change to one alone would part them.

// target is the cell that a field names, counted from the first line.
func (b *breeder) target(p lines.Program, f field) int {
	return b.Offset(b.origin(p, f) + f.of(p).Value)
}

// sharers lists the fields that name the same cell as f, which is among them.
func (b *breeder) sharers(p lines.Program, f field) (fields []field) {
	for i := range 2 * len(p.Lines) {
		if other := (field{i / 2, i % 2}); b.target(p, other) == b.target(p, f) {
			fields = append(fields, other)
		}
	}
	return fields
}

// shareTarget aims an operand at another's cell, often in the same mode.
func (b *breeder) shareTarget(r *rand.Rand, p lines.Program) lines.Program {
	from, to := anyField(r, p), anyField(r, p)
	target := b.target(p, from)
	to.of(p).Mode = draw.OneOf(r, to.of(p).Mode, from.of(p).Mode, b.Mode(r, p.Lines[to.at].Opcode, to.side))
	to.of(p).Value = b.Offset(target - b.origin(p, to))
	return p
}

// moveTarget aims all the operands that name one cell at another.
func (b *breeder) moveTarget(r *rand.Rand, p lines.Program) lines.Program {
	step := draw.OneOf(r, smallStep(r), b.Far(r))
	for _, f := range b.sharers(p, anyField(r, p)) {
		f.of(p).Value = b.Offset(f.of(p).Value + step)
	}
	return p
}

// replaceMode puts one mode in the place of another, in all operands or those that name one cell.
func (b *breeder) replaceMode(r *rand.Rand, p lines.Program) lines.Program {
	chosen, everywhere := anyField(r, p), draw.Chance(r, 0.5)
	target, was, now := b.target(p, chosen), chosen.of(p).Mode, b.Mode(r, p.Lines[chosen.at].Opcode, chosen.side)
	for i := range 2 * len(p.Lines) {
		if f := (field{i / 2, i % 2}); f.of(p).Mode == was && (everywhere || b.target(p, f) == target) {
			f.of(p).Mode = now
		}
	}
	return p
}

// shiftFar moves about half of the far values, or all of them, by one small step.
func (b *breeder) shiftFar(r *rand.Rand, p lines.Program) lines.Program {
	step, share := smallStep(r), draw.OneOf(r, 0.5, 1)
	for i := range 2 * len(p.Lines) {
		if value := &(field{i / 2, i % 2}).of(p).Value; b.IsFar(p, *value) && draw.Chance(r, share) {
			*value = b.Offset(*value + step)
		}
	}
	return p
}

// swapOperands exchanges two operands, each of which keeps its cell.
func (b *breeder) swapOperands(r *rand.Rand, p lines.Program) lines.Program {
	x, y := anyField(r, p), anyField(r, p)
	fromX, fromY := b.target(p, x), b.target(p, y)
	x.of(p).Mode, y.of(p).Mode = y.of(p).Mode, x.of(p).Mode
	x.of(p).Value, y.of(p).Value = b.Offset(fromY-b.origin(p, x)), b.Offset(fromX-b.origin(p, y))
	return p
}
