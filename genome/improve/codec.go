// Package improve breeds from one file of a user's, and keeps that file's text.
//
// A [Codec]'s genome is the source itself. An operator lets the game's own codec vary the
// program, and carries the difference back into the lines (assembly.go, script.go), which
// keep their labels and comments. The child is whatever the new text assembles to. Frozen
// lines never change (freeze.go), and the others are marked when they are printed (marks.go).
//
// Redcode's constants vary as they do in a part (constants.go). A [Tuner] varies only those, and
// the modes and opcodes that comments list.
package improve

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
	"github.com/evolve/evolve/sim/melee"
	"github.com/evolve/evolve/sim/redcode"
	"github.com/evolve/evolve/sim/robots"
	"github.com/evolve/evolve/sim/vm42"
)

// A Codec breeds the descendants of one source.
type Codec struct {
	game     sim.Game
	plain    genome.Codec
	source   sim.Source
	comments commentSyntax
	// editor prepares to carry changes into a draft.
	editor    func(*draft) editor
	operators []genome.Operator

	original *draft
	// What every draft is held to: the original's frozen lines, and its number of warnings.
	frozen   []string
	warnings int
	// numbers finds a line in the original, for genomes.
	numbers map[string]int
}

// An editor rewrites one draft's lines so that they give a target program, as nearly as
// they can. It gives nil where it cannot.
type editor func(target sim.Warrior) []string

// A draft is a version of the source, and the design of a [Codec].
type draft struct {
	sim.Warrior
	codec *Codec
	lines []string
	// These are made when it first has a child. Only Redcode has a part.
	editor func() editor
	part   func() (wholePart, error)
}

// New makes the codec for a source, from its game's own codec.
func New(game sim.Game, plain genome.Codec, source sim.Source) (*Codec, error) {
	c := &Codec{game: melee.Unwrap(game), plain: plain, source: source, numbers: map[string]int{}}
	switch game := c.game.(type) {
	case *redcode.Game:
		c.comments, c.editor = redcodeComments, redcodeDialect(game).editor
	case *koth.Game:
		c.comments, c.editor = kothComments, kothDialect(game).editor
	case *vm42.Game:
		c.comments, c.editor = vm42Comments, vm42Dialect(game).editor
	case *robots.Game:
		c.comments, c.editor = robotComments, scriptEditor
	default:
		return nil, errors.New("the source of this game cannot be improved")
	}
	if err := c.comments.checkFreezes(source); err != nil {
		return nil, err
	}
	if _, _, err := c.game.Assemble(source, sim.Use{}); err != nil {
		return nil, err
	}
	lines := c.comments.withoutMarks(source.Lines())
	program, warnings, err := c.assemble(lines)
	if err != nil {
		return nil, err
	}
	c.original, c.frozen, c.warnings = c.newDraft(program, lines), c.comments.frozenLines(lines), len(warnings)
	for number, line := range lines {
		c.numbers[line] = number
	}
	for _, operator := range plain.Operators() {
		c.operators = append(c.operators, c.carrying(operator))
	}
	return c, c.addPartOperators()
}

// Original is the design of the source as it was given.
func (c *Codec) Original() genome.Design { return c.original }

func (c *Codec) sourceOf(lines []string) sim.Source {
	return sim.Source{Name: c.source.Name, Text: strings.Join(lines, "\n")}
}

func (c *Codec) assemble(lines []string) (sim.Warrior, []*sim.Error, error) {
	return c.game.Assemble(c.sourceOf(lines), sim.Use{})
}

var errNoDescendant = errors.New("the text is not one that this file can become")

// adopt makes a draft of lines that leave the frozen ones alone, and bring no new warning.
func (c *Codec) adopt(lines []string) (*draft, error) {
	if !slices.Equal(c.comments.frozenLines(lines), c.frozen) {
		return nil, errNoDescendant
	}
	program, warnings, err := c.assemble(lines)
	if err != nil {
		return nil, err
	} else if len(warnings) > c.warnings {
		return nil, errNoDescendant
	}
	return c.newDraft(program, lines), nil
}

// child makes a draft of a parent's rewritten lines. It is nil unless they are a new program
// that the file may become.
func (c *Codec) child(parent *draft, lines []string) *draft {
	if lines == nil || slices.Equal(lines, parent.lines) {
		return nil
	}
	child, err := c.adopt(lines)
	if err != nil || child.Code() == parent.Code() || c.checkLoadable(lines) != nil && c.checkLoadable(parent.lines) == nil {
		return nil
	}
	return child
}

func (c *Codec) checkLoadable(lines []string) (err error) {
	if game, isRedcode := c.game.(*redcode.Game); isRedcode {
		_, err = game.Loadable(c.sourceOf(lines))
	}
	return err
}

// CheckLoadable names a line of the source that the game's own tools could not read in any descendant.
func (c *Codec) CheckLoadable() error { return c.checkLoadable(c.source.Lines()) }

// A rewriter gives a child's lines, or nil.
type rewriter func(r *rand.Rand, parent *draft, mate sim.Warrior) []string

// operator makes one with the name and weight of like, whose child is what rewrite gives. It
// tries a few times, since many changes fall on lines that must stay.
func (c *Codec) operator(like genome.Operator, rewrite rewriter) genome.Operator {
	const tries = 4
	like.Apply = func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
		from, isDraft := parent.(*draft)
		for try := 0; try < tries && isDraft; try++ {
			if child := c.child(from, rewrite(r, from, mate)); child != nil {
				return child
			}
		}
		return nil
	}
	return like
}

// carrying applies one of the game's operators to a draft's program, and then to its text.
func (c *Codec) carrying(plain genome.Operator) genome.Operator {
	return c.operator(plain, func(r *rand.Rand, parent *draft, mate sim.Warrior) []string {
		target := plain.Apply(r, parent.Warrior, genome.Program(mate))
		if target == nil {
			return nil
		}
		return parent.editor()(target)
	})
}

// Operators are the game's own, and in Redcode those for constants.
func (c *Codec) Operators() []genome.Operator { return c.operators }

// Random gives the original: nothing is made from scratch.
func (c *Codec) Random(*rand.Rand) sim.Warrior { return c.original }

// Distance is that between the programs.
func (c *Codec) Distance(a, b sim.Warrior) float64 {
	return c.plain.Distance(genome.Program(a), genome.Program(b))
}

// Removals lists the designs that have lost a line, which is neither frozen nor in a FOR block.
func (c *Codec) Removals(warrior sim.Warrior) (removals []sim.Warrior) {
	parent, isDraft := warrior.(*draft)
	if !isDraft {
		return nil
	}
	for _, target := range c.plain.Removals(parent.Warrior) {
		if child := c.child(parent, parent.editor()(target)); child != nil && len(child.Code()) < len(parent.Code()) {
			removals = append(removals, child)
		}
	}
	return removals
}

// HasFrozenLines says whether the source freezes any.
func (c *Codec) HasFrozenLines() bool { return len(c.frozen) > 0 }

// Restore reverses a design's Genome.
func (c *Codec) Restore(saved string) (genome.Design, error) {
	var lines []string
	for entry := range strings.SplitSeq(saved, "\n") {
		line, isNew := strings.CutPrefix(entry, "+")
		if !isNew {
			number, err := strconv.Atoi(entry)
			if err != nil || number < 0 || number >= len(c.original.lines) {
				return nil, fmt.Errorf("the genome is damaged: %w", errNoDescendant)
			}
			line = c.original.lines[number]
		}
		lines = append(lines, line)
	}
	restored, err := c.adopt(lines)
	if err != nil {
		return nil, fmt.Errorf("the genome is damaged: %w", err)
	}
	return restored, nil
}

func (c *Codec) newDraft(program sim.Warrior, lines []string) *draft {
	d := &draft{Warrior: program, codec: c, lines: lines}
	d.editor = sync.OnceValue(func() editor { return c.editor(d) })
	d.part = sync.OnceValues(d.readAsPart)
	return d
}

func (d *draft) Program() sim.Warrior { return d.Warrior }

// Genome has an entry for each line: its number in the original, or else + and its text.
func (d *draft) Genome() string {
	entries := make([]string, len(d.lines))
	for i, line := range d.lines {
		entries[i] = "+" + line
		if number, ok := d.codec.numbers[line]; ok {
			entries[i] = strconv.Itoa(number)
		}
	}
	return strings.Join(entries, "\n")
}
