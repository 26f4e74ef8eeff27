package breed

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
)

// A Kind of value says where a field points, seen from its line.
type Kind uint8

// The kinds of value.
const (
	Self     Kind = iota
	Previous      // the line before
	Next          // the line after
	Back          // an earlier line
	Ahead         // a later line
	Near          // a cell in the margin
	Far           // anywhere else
	Echo          // about the same as another far field
)

// A field is one operand of a program.
type field struct {
	at   int
	side lines.Side
}

func (f field) of(p lines.Program) *lines.Operand { return &p.Lines[f.at].Operands[f.side] }

func anyField(r *rand.Rand, p lines.Program) field {
	i := r.IntN(2 * len(p.Lines))
	return field{i / 2, i % 2}
}

// farField draws a field with a far value, or any field if there is none.
func (pr *Priors) farField(r *rand.Rand, p lines.Program) field {
	f := anyField(r, p)
	for range 4 * len(p.Lines) {
		if pr.IsFar(p, f.of(p).Value) {
			break
		}
		f = anyField(r, p)
	}
	return f
}

// origin is the line that a field is counted from.
func (pr *Priors) origin(p lines.Program, f field) int {
	return pr.Anchor(p.Lines[f.at], f.side).Origin(f.at)
}

func (pr *Priors) kindOf(p lines.Program, f field) Kind {
	value := pr.Offset(f.of(p).Value)
	switch target := pr.origin(p, f) + value; {
	case target == f.at:
		return Self
	case target == f.at-1:
		return Previous
	case target == f.at+1:
		return Next
	case target >= 0 && target < f.at:
		return Back
	case target > f.at && target < len(p.Lines):
		return Ahead
	case target >= -pr.Margin() && target < len(p.Lines)+pr.Margin():
		return Near
	}
	for at, line := range p.Lines {
		for side, operand := range line.Operands {
			if (field{at, side}) != f && pr.Offset(operand.Value) == value {
				return Echo
			}
		}
	}
	return Far
}

func (pr *Priors) valueOfKind(r *rand.Rand, p lines.Program, f field, kind Kind) int {
	// Loops are short, so a pointer is mostly to a line close by.
	const reach = 8
	target := f.at
	switch kind {
	case Self:
	case Previous:
		target--
	case Next:
		target++
	case Back:
		target -= draw.Between(r, 1, max(1, min(reach, f.at)))
	case Ahead:
		target += draw.Between(r, 1, max(1, min(reach, len(p.Lines)-1-f.at)))
	case Near:
		gap := draw.Between(r, 1, pr.Margin())
		target = draw.OneOf(r, -gap, len(p.Lines)-1+gap)
	case Echo:
		if other := pr.farField(r, p).of(p).Value; pr.IsFar(p, other) {
			return echo(r, other)
		}
		fallthrough
	case Far:
		return pr.Far(r)
	}
	return target - pr.origin(p, f)
}

// Far draws a value from anywhere in the core, often a useful stride.
func (pr *Priors) Far(r *rand.Rand) int {
	if draw.Chance(r, 0.3) {
		return pr.stride(r)
	}
	return pr.Offset(r.IntN(pr.CoreSize))
}

func (pr *Priors) stride(r *rand.Rand) int {
	if draw.Chance(r, 0.2) {
		return pr.Strides.Ring(r)
	}
	return pr.Strides.Spread(r)
}

// echo draws a value that is related to another.
func echo(r *rand.Rand, value int) int {
	return draw.OneOf(r, value, value, value, -value, 2*value, value/2, value+smallStep(r), value+smallStep(r))
}

func smallStep(r *rand.Rand) int { return draw.Signed(r, draw.Count(r, 8)) }
