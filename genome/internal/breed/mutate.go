package breed

import (
	"math/bits"
	"math/rand/v2"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
)

// A mutation may change the program that it is handed. Where it can do nothing,
// it returns it as it was.
type mutation struct {
	name   string
	weight float64
	apply  func(r *rand.Rand, p lines.Program) lines.Program
}

func (b *breeder) mutations() []mutation {
	single := []mutation{
		{"opcode", 3, b.changeOpcode},
		{"mode", 7, b.changeMode},
		{"operand", 6, b.changeOperand},
		{"nudge", 8, b.nudge},
		{"value", 5, b.changeValue},
		{"constant", 8, b.changeConstant},
		{"stride", 3, b.setStride},
		{"pointer", 3, b.setPointer},
		{"rewire", 3, b.rewire},
		{"echo", 3, b.echoField},
		{"retune", 5, b.retune},
		{"share-target", 4, b.shareTarget},
		{"move-target", 3, b.moveTarget},
		{"replace-mode", 2, b.replaceMode},
		{"shift-far", 2, b.shiftFar},
		{"swap-operands", 2, b.swapOperands},
		{"replace", 5, b.replace},
		{"insert", 6, b.insert},
		{"data", 2, b.addData},
		{"delete", 4, b.remove},
		{"duplicate", 3, b.duplicate},
		{"move", 2, b.move},
		{"swap", 2, b.swap},
	}
	if b.options.Modifiers {
		single = append(single, mutation{"modifier", 3, b.changeModifier})
	}
	if b.options.Start {
		single = append(single, mutation{"start", 1, moveStart})
	}
	all := append([]mutation{
		{"double", 7, several(single, 2)},
		{"triple", 3, several(single, 3)},
		{"scatter", 3, b.scatter},
		{"phrase", 4, b.addPhrase},
	}, single...)
	if len(b.fragments) > 0 {
		all = append(all, mutation{"fragment", 6, b.addFragment})
	}
	return all
}

// several makes a number of changes at once, to cross a valley in which each
// alone would be a loss.
func several(mutations []mutation, count int) func(*rand.Rand, lines.Program) lines.Program {
	weights := make(draw.Weights, len(mutations))
	for i, m := range mutations {
		weights[i] = m.weight
	}
	return func(r *rand.Rand, p lines.Program) lines.Program {
		for range count {
			p = mutations[weights.Pick(r)].apply(r, p)
		}
		return p
	}
}

func anyLine(r *rand.Rand, p lines.Program) int { return r.IntN(len(p.Lines)) }

func (b *breeder) changeOpcode(r *rand.Rand, p lines.Program) lines.Program {
	at := anyLine(r, p)
	line := &p.Lines[at]
	line.Opcode = b.opcodesAt(p, at).pick(r)
	if draw.Chance(r, 0.5) {
		line.Modifier = b.Modifier(r, line.Opcode)
	}
	return p
}

func (b *breeder) changeModifier(r *rand.Rand, p lines.Program) lines.Program {
	line := &p.Lines[anyLine(r, p)]
	line.Modifier = b.Modifier(r, line.Opcode)
	return p
}

func (b *breeder) changeMode(r *rand.Rand, p lines.Program) lines.Program {
	f := anyField(r, p)
	f.of(p).Mode = b.Mode(r, p.Lines[f.at].Opcode, f.side)
	return p
}

func (b *breeder) changeOperand(r *rand.Rand, p lines.Program) lines.Program {
	b.drawOperand(r, p, anyField(r, p))
	return p
}

func (b *breeder) changeValue(r *rand.Rand, p lines.Program) lines.Program {
	b.drawValue(r, p, anyField(r, p))
	return p
}

func (b *breeder) nudge(r *rand.Rand, p lines.Program) lines.Program {
	anyField(r, p).of(p).Value += smallStep(r)
	return p
}

// changeConstant moves a far value, by a step on any scale.
func (b *breeder) changeConstant(r *rand.Rand, p lines.Program) lines.Program {
	operand := b.farField(r, p).of(p)
	operand.Value = b.Offset(operand.Value + b.anyStep(r))
	return p
}

func (b *breeder) anyStep(r *rand.Rand) int {
	scale := 2 << r.IntN(bits.Len(uint(b.CoreSize)))
	return draw.Signed(r, draw.Between(r, 1, scale))
}

func (b *breeder) setStride(r *rand.Rand, p lines.Program) lines.Program {
	b.farField(r, p).of(p).Value = b.stride(r)
	return p
}

func (b *breeder) setPointer(r *rand.Rand, p lines.Program) lines.Program {
	f := anyField(r, p)
	f.of(p).Value = anyLine(r, p) - b.origin(p, f)
	return p
}

// rewire makes an operand go through a field that points far away.
func (b *breeder) rewire(r *rand.Rand, p lines.Program) lines.Program {
	const tries = 8
	f, pointer := anyField(r, p), b.farField(r, p)
	for range tries {
		f.of(p).Mode = b.Mode(r, p.Lines[f.at].Opcode, f.side)
		if side, indirect := b.Pointer(p.Lines[f.at], f.side); indirect && side == pointer.side {
			f.of(p).Value = pointer.at - f.at
			break
		}
	}
	return p
}

func (b *breeder) echoField(r *rand.Rand, p lines.Program) lines.Program {
	from := b.farField(r, p)
	draw.OneOf(r, anyField(r, p), b.farField(r, p)).of(p).Value = echo(r, from.of(p).Value)
	return p
}

// retune moves a far value together with all that are about equal or opposite to
// it, as a change to a named constant would.
func (b *breeder) retune(r *rand.Rand, p lines.Program) lines.Program {
	old := b.farField(r, p).of(p).Value
	step := draw.OneOf(r, b.anyStep(r), b.stride(r)-old)
	isClose := func(difference int) bool {
		offset := b.Offset(difference)
		return max(offset, -offset) <= b.Margin()
	}
	for at := range p.Lines {
		for side := range p.Lines[at].Operands {
			switch value := &p.Lines[at].Operands[side].Value; {
			case !b.IsFar(p, *value):
			case isClose(*value - old):
				*value = b.Offset(*value + step)
			case isClose(*value + old):
				*value = b.Offset(*value - step)
			}
		}
	}
	return p
}

// scatter draws a few far values afresh.
func (b *breeder) scatter(r *rand.Rand, p lines.Program) lines.Program {
	for range 1 + draw.Count(r, 4) {
		b.farField(r, p).of(p).Value = b.Far(r)
	}
	return p
}

func moveStart(r *rand.Rand, p lines.Program) lines.Program {
	p.Start = anyLine(r, p)
	return p
}
