// Package parts breeds Redcode warriors that keep their structure.
//
// A part is a Redcode file with a role, whose EQUs have ranges and which may have
// slots for other parts. A design is a tree of parts: an engine, perhaps an opening,
// and whatever those hold. With each part go the values of its constants, its place
// in the layout, and the edits to its instructions. docs/parts.md has the format.
//
// A design becomes a warrior in three steps. The builder (build.go) draws what is
// still open, checks the constraints and unrolls the lines. The writer (write.go)
// lays them out as source, with a prefix on each part's names. The game assembles
// that source. An export differs from it only in comments, spaces and EQUs for its numbers.
// For most designs, assemble.go gives the same program without the last two steps.
//
// An operator clones the tree, changes or reopens a little of it, and builds it again.
// [ForWarrior] applies the same operators to a user's whole file, and [FromWarrior]
// makes a part of one.
package parts

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/redcodec"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// longestFree is the greatest length at which designs are bred as plain warriors too.
// So few lines hold little structure to keep, and free mutation reaches further.
const longestFree = 10

type codec struct {
	game     *redcode.Game
	rules    redcode.Rules
	strides  draw.Strides
	tooLong  string // the message for a design over the length
	plain    genome.Codec
	root     *part
	parts    []*part // in the order of their sources, with those that do not fit
	required []requirement
	// sample is some design, or nil where no parts fit.
	sample *design
}

func newCodec(game *redcode.Game, examples genome.Examples) *codec {
	rules := game.Rules()
	return &codec{
		game: game, rules: rules, strides: draw.NewStrides(rules.CoreSize),
		tooLong: fmt.Sprintf("the design goes over the limit of %d instructions", rules.Length),
		plain:   redcodec.New(game, examples),
	}
}

func (c *codec) Random(r *rand.Rand) sim.Warrior {
	const tries, plainShare = 200, 0.2
	if c.sample == nil || c.breedsFreely() && draw.Chance(r, plainShare) {
		return c.plain.Random(r)
	}
	return cmp.Or(c.randomDesign(r, tries), c.sample)
}

// randomDesign draws a design, or gives nil after so many tries or too much work.
func (c *codec) randomDesign(r *rand.Rand, tries int) *design {
	for try, work := 0, 0; try < tries && work < mostDrawWork; try++ {
		tree := c.openTree(r)
		if tree == nil {
			continue
		}
		d, err := c.finish(r, tree)
		if err == nil {
			return d
		}
		if f, located := errors.AsType[*fault](err); located {
			work += f.work
		}
	}
	return nil
}

func (c *codec) breedsFreely() bool {
	return c.rules.Length <= longestFree && !c.root.isWholeWarrior() && len(c.required) == 0
}

// asPlain gives the program that redcodec may breed from, or nil where a design must stay whole.
func (c *codec) asPlain(warrior sim.Warrior) sim.Warrior {
	if _, isDesign := warrior.(genome.Design); isDesign && !c.breedsFreely() {
		return nil
	}
	return genome.Program(warrior)
}

func (c *codec) Distance(a, b sim.Warrior) float64 {
	return c.plain.Distance(genome.Program(a), genome.Program(b))
}

// Shape is the parts that a design has. Nearly any edit to so many lines leaves it about as
// strong, so by its opcodes and modes an island would fill with near copies. In a whole
// warrior little but the numbers may change, and its shape is its code.
func (c *codec) Shape(warrior sim.Warrior) string {
	if c.root.isWholeWarrior() {
		return warrior.Code()
	}
	if d, isDesign := warrior.(*design); isDesign && !c.breedsFreely() {
		var used []int
		for _, n := range d.tree.all()[1:] {
			used = append(used, n.part.index)
		}
		slices.Sort(used)
		return fmt.Sprint(slices.Compact(used))
	}
	return genome.Shape(c.plain, genome.Program(warrior))
}

// Removals lists none for a design that must stay whole.
func (c *codec) Removals(warrior sim.Warrior) []sim.Warrior {
	if program := c.asPlain(warrior); program != nil {
		return c.plain.Removals(program)
	}
	return nil
}

func (c *codec) Restore(text string) (genome.Design, error) {
	tree, err := parseGenome(text, c.root, c.parts)
	if err != nil {
		return nil, err
	}
	d, err := c.finish(nil, tree)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errGenome, err)
	}
	return d, nil
}
