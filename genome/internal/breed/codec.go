// Package breed is the codec of any game whose warriors are lines in a core.
//
// A game supplies a [Dialect]: how to take a warrior apart and build one, its
// [Habit] for each opcode, and a grammar that sketches plausible programs. The
// package adds the priors, which blend those habits with the examples' frequencies,
// and all the operators, which edit a [lines.Program].
package breed

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim"
)

// A Dialect is what is particular to one game, whose warriors are of type W.
type Dialect[W sim.Warrior] interface {
	Grammar
	// Program takes a warrior apart, into memory of its own.
	Program(warrior W) lines.Program
	// Warrior builds a warrior from a legal program.
	Warrior(p lines.Program) W
}

// A Grammar says which programs of a game are legal, and which are plausible.
type Grammar interface {
	// Habits has an entry for each opcode.
	Habits() []Habit
	// Kinds gives the odds of each [Kind] of value in a field.
	Kinds(opcode uint8, side lines.Side, mode uint8) draw.Weights
	// Repair gives the nearest legal line, with its fields in their usual form.
	Repair(line lines.Line) lines.Line
	// Sketch draws a program with some structure. It may be too long, and
	// leave operands [lines.Unwritten].
	Sketch(r *rand.Rand, priors *Priors) lines.Program
}

// Options are what only some games have.
type Options struct {
	Modifiers, Start bool
	// Fork starts another process at its A field, in a game that has more than one.
	Fork *lines.Line
}

// breeder is the part of a codec that does not depend on the warrior's type.
type breeder struct {
	*Priors
	grammar   Grammar
	options   Options
	fragments []lines.Program
}

type codec[W sim.Warrior] struct {
	breeder
	dialect Dialect[W]
}

// New makes the codec of a dialect.
func New[W sim.Warrior](dialect Dialect[W], machine lines.Machine, options Options, examples genome.Examples) genome.Codec {
	c := &codec[W]{dialect: dialect}
	c.breeder = breeder{
		Priors:    newPriors(machine, dialect, c.programs(examples.Priors)),
		grammar:   dialect,
		options:   options,
		fragments: c.programs(examples.Fragments),
	}
	return c
}

func (c *codec[W]) Random(r *rand.Rand) sim.Warrior {
	return c.dialect.Warrior(c.repair(c.random(r)))
}

func (c *codec[W]) Distance(a, b sim.Warrior) float64 {
	return lines.Distance(c.program(a), c.program(b))
}

// Shape is the opcodes and the modes.
func (c *codec[W]) Shape(warrior sim.Warrior) string {
	var shape []byte
	for _, line := range c.program(warrior).Lines {
		shape = append(shape, line.Opcode, line.Operands[lines.A].Mode, line.Operands[lines.B].Mode)
	}
	return string(shape)
}

func (c *codec[W]) Removals(warrior sim.Warrior) []sim.Warrior {
	p := c.program(warrior)
	if len(p.Lines) == 1 {
		return nil
	}
	removals := make([]sim.Warrior, len(p.Lines))
	for at := range removals {
		removals[at] = c.dialect.Warrior(c.Delete(p, at, 1))
	}
	return removals
}

func (c *codec[W]) Operators() []genome.Operator {
	var operators []genome.Operator
	for _, m := range c.mutations() {
		operators = append(operators, c.operator(m.name, m.weight, false,
			func(r *rand.Rand, p, _ lines.Program) lines.Program { return m.apply(r, p) }))
	}
	for _, x := range c.crossovers() {
		operators = append(operators, c.operator(x.name, x.weight, true, x.apply))
	}
	return operators
}

// operator wraps an edit, and tries it a few times until it makes something new.
func (c *codec[W]) operator(name string, weight float64, crosses bool, edit crossing) genome.Operator {
	const tries = 6
	apply := func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
		first := c.program(parent)
		var second lines.Program
		if crosses {
			second = c.program(mate)
		}
		for range tries {
			child := c.repair(edit(r, first.Clone(), second))
			if !child.Equal(first) && !child.Equal(second) {
				return c.dialect.Warrior(child)
			}
		}
		return nil
	}
	return genome.Operator{Name: name, Weight: weight, Crosses: crosses, Apply: apply}
}

func (c *codec[W]) program(warrior sim.Warrior) lines.Program { return c.dialect.Program(warrior.(W)) }

func (c *codec[W]) programs(warriors []sim.Warrior) []lines.Program {
	programs := make([]lines.Program, len(warriors))
	for i, warrior := range warriors {
		programs[i] = c.program(warrior)
	}
	return programs
}

// repair makes p legal, in place.
func (b *breeder) repair(p lines.Program) lines.Program {
	for at, line := range p.Lines {
		p.Lines[at] = b.grammar.Repair(line)
	}
	if !b.options.Start {
		p.Start = 0
	}
	return p
}

// random draws a sketch that fits, or now and then a run of unrelated lines,
// which can be something that the grammar never thought of.
func (b *breeder) random(r *rand.Rand) lines.Program {
	const tries, longest = 8, 8
	if draw.Chance(r, 0.85) {
		for range tries {
			if p := b.sketch(r); len(p.Lines) <= b.MaxLength {
				return p
			}
		}
	}
	p := lines.Program{Lines: make([]lines.Line, min(b.MaxLength, draw.Between(r, 3, longest)))}
	for at := range p.Lines {
		b.drawLine(r, p, at)
	}
	return p
}

// sketch draws from the grammar, and then from the priors what that left unwritten.
func (b *breeder) sketch(r *rand.Rand) lines.Program {
	p := b.grammar.Sketch(r, b.Priors)
	for at, line := range p.Lines {
		for side, operand := range line.Operands {
			if operand.Mode == lines.Unwritten {
				b.drawOperand(r, p, field{at, side})
			}
		}
	}
	return p
}
