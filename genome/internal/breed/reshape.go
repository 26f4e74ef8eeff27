package breed

import (
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
)

// longestPiece bounds the lines that one operator takes from another program.
const longestPiece = 12

func (b *breeder) replace(r *rand.Rand, p lines.Program) lines.Program {
	b.drawLine(r, p, anyLine(r, p))
	return p
}

// withRoom drops a line from a full program, so that it can still take a new one.
func (b *breeder) withRoom(r *rand.Rand, p lines.Program) (roomy lines.Program, ok bool) {
	if len(p.Lines) == b.MaxLength {
		p = b.remove(r, p)
	}
	return p, len(p.Lines) < b.MaxLength
}

func (b *breeder) insert(r *rand.Rand, p lines.Program) lines.Program {
	p, ok := b.withRoom(r, p)
	if !ok {
		return p
	}
	at := r.IntN(len(p.Lines) + 1)
	p = runFirst(r, b.Open(p, at, 1), lines.Span{At: at, Count: 1})
	b.drawLine(r, p, at)
	return p
}

// addData copies a line that an operand points at to one end of the program, and
// changes it there for that operand alone: a bomb of its own, or a pointer.
func (b *breeder) addData(r *rand.Rand, p lines.Program) lines.Program {
	p, ok := b.withRoom(r, p)
	if !ok {
		return p
	}
	f := anyField(r, p)
	at := draw.OneOf(r, len(p.Lines), len(p.Lines), 0)
	if target := b.origin(p, f) + f.of(p).Value; target >= 0 && target < len(p.Lines) {
		p = b.Duplicate(p, target, at)
	} else {
		p = b.Open(p, at, 1)
	}
	if at == 0 {
		f.at++
	}
	b.drawOperand(r, p, field{at, r.IntN(2)})
	f.of(p).Value = at - b.origin(p, f)
	return p
}

// runFirst mostly starts at new lines that were put just before the start, since
// they would otherwise never run.
func runFirst(r *rand.Rand, p lines.Program, added lines.Span) lines.Program {
	if p.Start == added.At+added.Count && draw.Chance(r, 0.8) {
		p.Start = added.At
	}
	return p
}

func (b *breeder) remove(r *rand.Rand, p lines.Program) lines.Program {
	if len(p.Lines) == 1 {
		return p
	}
	count := 1
	if draw.Chance(r, 0.25) {
		count = draw.Count(r, len(p.Lines)-1)
	}
	return b.Delete(p, r.IntN(len(p.Lines)-count+1), count)
}

// duplicate copies a line, mostly next to itself, and often aims the copy elsewhere.
func (b *breeder) duplicate(r *rand.Rand, p lines.Program) lines.Program {
	p, ok := b.withRoom(r, p)
	if !ok {
		return p
	}
	from := anyLine(r, p)
	at := draw.OneOf(r, from, from+1, r.IntN(len(p.Lines)+1))
	p = b.Duplicate(p, from, at)
	for side, operand := range p.Lines[at].Operands {
		if b.IsFar(p, operand.Value) && draw.Chance(r, 0.7) {
			p.Lines[at].Operands[side].Value = b.Offset(operand.Value + b.anyStep(r))
		}
	}
	return p
}

func (b *breeder) move(r *rand.Rand, p lines.Program) lines.Program {
	return b.Move(p, anyLine(r, p), anyLine(r, p))
}

// swap exchanges two neighbours. Half of the time the start keeps its place, so
// that both still run.
func (b *breeder) swap(r *rand.Rand, p lines.Program) lines.Program {
	at := anyLine(r, p)
	child := b.Swap(p, at, (at+1)%len(p.Lines))
	child.Start = draw.OneOf(r, child.Start, p.Start)
	return child
}

func (b *breeder) addPhrase(r *rand.Rand, p lines.Program) lines.Program {
	return b.graft(r, p, b.sketch(r))
}

func (b *breeder) addFragment(r *rand.Rand, p lines.Program) lines.Program {
	return b.graft(r, p, draw.OneOf(r, b.fragments...))
}

// A crossing may change p, but not the mate.
type crossing func(r *rand.Rand, p, mate lines.Program) lines.Program

type crossover struct {
	name   string
	weight float64
	apply  crossing
}

func (b *breeder) crossovers() []crossover {
	all := []crossover{
		{"splice", 3, b.splice},
		{"graft", 3, b.graft},
		{"blend", 4, blend},
	}
	if b.options.Fork != nil {
		all = append(all, crossover{"join", 1, b.join})
	}
	return all
}

// join runs p and the mate, or a new warrior, side by side. A line between
// them splits to the one and falls into the other.
func (b *breeder) join(r *rand.Rand, p, mate lines.Program) lines.Program {
	if draw.Chance(r, 0.5) {
		mate = b.sketch(r)
	}
	if len(p.Lines)+len(mate.Lines) >= b.MaxLength {
		return p
	}
	if draw.Chance(r, 0.5) {
		p, mate = mate, p
	}
	second := b.Open(mate, mate.Start, 1)
	second.Lines[mate.Start] = *b.options.Fork
	joined := lines.Program{Lines: slices.Concat(p.Lines, second.Lines), Start: len(p.Lines) + mate.Start}
	joined.Lines[joined.Start].Operands[lines.A].Value = p.Start - joined.Start
	return joined
}

// splice joins the head of p to the tail of the mate. The cuts are mostly as far
// from the start, or from the end, in both, which keeps relatives in step.
func (b *breeder) splice(r *rand.Rand, p, mate lines.Program) lines.Program {
	cut := draw.Between(r, 1, len(p.Lines))
	mateCut := draw.OneOf(r, cut-p.Start+mate.Start, cut-len(p.Lines)+len(mate.Lines), anyLine(r, mate))
	mateCut = max(0, min(mateCut, len(mate.Lines)-1))
	tail := lines.Span{At: mateCut, Count: min(len(mate.Lines)-mateCut, b.MaxLength-cut)}
	return b.Paste(p, lines.Span{At: cut, Count: len(p.Lines) - cut}, mate, tail)
}

// graft puts a run of the donor's lines between p's, or over some of them.
func (b *breeder) graft(r *rand.Rand, p, donor lines.Program) lines.Program {
	longest := min(len(donor.Lines), b.MaxLength, longestPiece)
	piece := lines.Span{Count: draw.OneOf(r, draw.Count(r, longest), draw.Between(r, 1, longest))}
	piece.At = r.IntN(len(donor.Lines) - piece.Count + 1)

	hole := lines.Span{Count: draw.OneOf(r, 0, piece.Count, r.IntN(piece.Count+2))}
	hole.Count = min(len(p.Lines), max(hole.Count, len(p.Lines)+piece.Count-b.MaxLength))
	hole.At = r.IntN(len(p.Lines) - hole.Count + 1)
	return runFirst(r, b.Paste(p, hole, donor, piece), lines.Span{At: hole.At, Count: piece.Count})
}

// blend lines the parents up at their starts or their ends. Where the opcodes
// agree, it takes each operand from either.
func blend(r *rand.Rand, p, mate lines.Program) lines.Program {
	shift := draw.OneOf(r, mate.Start-p.Start, len(mate.Lines)-len(p.Lines))
	for at := max(0, -shift); at < min(len(p.Lines), len(mate.Lines)-shift); at++ {
		line, other := &p.Lines[at], mate.Lines[at+shift]
		if line.Opcode != other.Opcode {
			*line = draw.OneOf(r, *line, *line, other)
			continue
		}
		line.Modifier = draw.OneOf(r, line.Modifier, other.Modifier)
		for side, operand := range other.Operands {
			line.Operands[side] = draw.OneOf(r, line.Operands[side], operand)
		}
	}
	return p
}
