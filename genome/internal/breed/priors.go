package breed

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
)

// A Habit is how an opcode is usually written. What has weight 0 is never drawn,
// whatever the examples do.
type Habit struct {
	Weight    float64
	Modifiers draw.Weights
	Modes     [2]draw.Weights
}

// Priors draw the parts of lines, and the values of fields.
type Priors struct {
	lines.Machine
	Strides draw.Strides
	// opcodes are the odds after each opcode, and lastly those on a first line.
	opcodes []odds
	forms   []form
}

// form has the odds of the rest of a line, given its opcode.
type form struct {
	modifiers odds
	modes     [2]odds
	kinds     [2][]odds // for each mode
}

// odds are a game's own weights, and how often the examples made each choice.
type odds struct {
	draw.Weights
	seen draw.Weights
}

func newOdds(weights draw.Weights) odds { return odds{weights, make(draw.Weights, len(weights))} }

func (o odds) see(choice int) {
	if o.Weights[choice] > 0 {
		o.seen[choice]++
	}
}

// pick follows the examples at most half of the time, and less when it is scant.
func (o odds) pick(r *rand.Rand) uint8 {
	const scant = 8
	if seen := o.seen.Total(); draw.Chance(r, seen/(seen+scant)/2) {
		return uint8(o.seen.Pick(r))
	}
	return uint8(o.Pick(r))
}

func newPriors(machine lines.Machine, grammar Grammar, examples []lines.Program) *Priors {
	habits := grammar.Habits()
	priors := &Priors{Machine: machine, Strides: draw.NewStrides(machine.CoreSize)}
	opcodes := make(draw.Weights, len(habits))
	for opcode, habit := range habits {
		opcodes[opcode] = habit.Weight
		f := form{modifiers: newOdds(habit.Modifiers)}
		for side, modes := range habit.Modes {
			f.modes[side] = newOdds(modes)
			for mode := range modes {
				f.kinds[side] = append(f.kinds[side], newOdds(grammar.Kinds(uint8(opcode), side, uint8(mode))))
			}
		}
		priors.forms = append(priors.forms, f)
	}
	for range len(habits) + 1 {
		priors.opcodes = append(priors.opcodes, newOdds(opcodes))
	}
	for _, p := range examples {
		priors.learn(p)
	}
	return priors
}

// learn counts a warrior's choices. Padding, decoys and unrolled scans repeat
// themselves, so an opcode with the same modes counts once, and a line of zeros
// not at all.
func (pr *Priors) learn(p lines.Program) {
	counted := map[[3]uint8]bool{}
	for at, line := range p.Lines {
		a, b := line.Operands[lines.A], line.Operands[lines.B]
		shape := [3]uint8{line.Opcode, a.Mode, b.Mode}
		if counted[shape] || a.Value == 0 && b.Value == 0 {
			continue
		}
		counted[shape] = true
		pr.opcodesAt(p, at).see(int(line.Opcode))
		f := &pr.forms[line.Opcode]
		f.modifiers.see(int(line.Modifier))
		for side, operand := range line.Operands {
			f.modes[side].see(int(operand.Mode))
			f.kinds[side][operand.Mode].see(int(pr.kindOf(p, field{at, side})))
		}
	}
}

func (pr *Priors) opcodesAt(p lines.Program, at int) odds {
	if at == 0 {
		return pr.opcodes[len(pr.forms)]
	}
	return pr.opcodes[p.Lines[at-1].Opcode]
}

// Modifier draws a modifier for an opcode.
func (pr *Priors) Modifier(r *rand.Rand, opcode uint8) uint8 {
	return pr.forms[opcode].modifiers.pick(r)
}

// Mode draws a mode for one side of an opcode.
func (pr *Priors) Mode(r *rand.Rand, opcode uint8, side lines.Side) uint8 {
	return pr.forms[opcode].modes[side].pick(r)
}

// drawLine overwrites a line of p.
func (pr *Priors) drawLine(r *rand.Rand, p lines.Program, at int) {
	opcode := pr.opcodesAt(p, at).pick(r)
	p.Lines[at] = lines.Line{Opcode: opcode, Modifier: pr.Modifier(r, opcode)}
	pr.drawOperand(r, p, field{at, lines.A})
	pr.drawOperand(r, p, field{at, lines.B})
}

func (pr *Priors) drawOperand(r *rand.Rand, p lines.Program, f field) {
	f.of(p).Mode = pr.Mode(r, p.Lines[f.at].Opcode, f.side)
	pr.drawValue(r, p, f)
}

func (pr *Priors) drawValue(r *rand.Rand, p lines.Program, f field) {
	kind := pr.forms[p.Lines[f.at].Opcode].kinds[f.side][f.of(p).Mode].pick(r)
	f.of(p).Value = pr.valueOfKind(r, p, f, Kind(kind))
}
