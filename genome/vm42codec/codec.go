// Package vm42codec breeds champions for the 42 machine.
//
// A champion's bytes are read as a list of genes: typed instructions, and single
// bytes where there is no instruction. Each argument that is an address also
// remembers what it points at. If that is a byte of the champion, the argument
// follows that byte wherever an edit moves it, or the next one if it is deleted,
// so jumps and signed lives survive. If it lies outside, the argument keeps to
// the same place in the arena for as long as that is within reach, so walls and
// outposts stay put.
//
// Some operators edit one gene or block. Others add a whole idiom of the game,
// whose parts would be useless one at a time: a live with the store that signs
// it, a jump with the load that sets its carry, a fork with a live that keeps
// both processes alive, a bomb loaded into a register with a row of stores.
// A child that would be too long first loses genes from runs of one opcode,
// which are mostly walls and padding.
//
// A random champion is a signed loop with a few idioms, or a colony: a fork tree
// that feeds signed loops, with raids, walls, and outposts from which it bombs the
// opponent. A colony is a [genome.Design], assembled from a plan of random numbers.
// Three operators change the plan. The others edit its code, and give a plain champion.
package vm42codec

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42"
	"github.com/evolve/evolve/sim/vm42/isa"
)

type codec struct {
	game      *vm42.Game
	length    int
	opcodes   []isa.Opcode // each as often as it should be drawn
	fragments []sim.Warrior
}

// New makes the codec for a game. It is a [genome.Designer].
func New(game *vm42.Game, examples genome.Examples) genome.Codec {
	c := &codec{game: game, length: game.Rules().Length, fragments: examples.Fragments}
	c.opcodes = []isa.Opcode{
		isa.Live, isa.Live, isa.Live, isa.St, isa.St, isa.St, isa.St, isa.Ld, isa.Ld, isa.Sti, isa.Zjmp, isa.Fork,
	}
	for op := isa.Live; op.Known(); op++ {
		c.opcodes = append(c.opcodes, op)
	}
	for _, prior := range examples.Priors {
		for _, g := range read(prior.Code(), parentSource) {
			if !g.raw {
				c.opcodes = append(c.opcodes, g.Op)
			}
		}
	}
	return c
}

// An edit changes a child that has at least one gene.
type edit func(*child)

type namedEdit struct {
	name   string
	weight float64
	edit   edit
}

func idioms() []namedEdit {
	return []namedEdit{
		{"sign", 4, (*child).addSignedLive},
		{"loop", 2, (*child).addLoop},
		{"branch", 4, (*child).addBranch},
		{"bomb", 5, (*child).addBombs},
		{"raid", 2, (*child).addRaid},
	}
}

func (c *codec) Operators() []genome.Operator {
	edits := append([]namedEdit{
		{"nudge", 20, (*child).nudge},
		{"aim", 10, (*child).aim},
		{"register", 5, (*child).changeRegister},
		{"sweep", 6, (*child).sweep},
		{"delay", 8, (*child).addDelay},
		{"replace", 5, (*child).replace},
		{"insert", 5, (*child).insertRandom},
		{"delete", 8, (*child).deleteBlock},
		{"move", 4, (*child).moveBlock},
		{"duplicate", 3, func(k *child) { k.graft(k.parent) }},
	}, idioms()...)
	if len(c.fragments) > 0 {
		edits = append(edits, namedEdit{"fragment", 5, func(k *child) { k.graft(pick(k.r, c.fragments).Code()) }})
	}
	var operators []genome.Operator
	for _, e := range edits {
		operators = append(operators, genome.Operator{
			Name: e.name, Weight: e.weight,
			Apply: func(r *rand.Rand, parent, _ sim.Warrior) sim.Warrior { return c.breed(r, parent.Code(), e.edit) },
		})
	}
	crossing := func(name string, weight float64, cross func(*child, string)) genome.Operator {
		apply := func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
			return c.breed(r, parent.Code(), func(k *child) { cross(k, mate.Code()) })
		}
		return genome.Operator{Name: name, Weight: weight, Crosses: true, Apply: apply}
	}
	operators = append(operators, crossing("splice", 4, (*child).graft), crossing("cross", 5, (*child).cross))
	return append(operators, c.planOperators()...)
}

// breed gives nil for a child that is too long, or no different from its parent.
func (c *codec) breed(r *rand.Rand, parent string, change edit) sim.Warrior {
	k := child{codec: c, r: r, parent: parent, genes: read(parent, parentSource)}
	if len(k.genes) == 0 {
		k.insertRandom()
	} else {
		change(&k)
	}
	k.makeRoom()
	code := write(k.genes, len(parent))
	if code == parent {
		return nil
	}
	warrior, _ := c.game.Decode(code) // nil if it is too long
	return warrior
}

func (c *codec) Removals(warrior sim.Warrior) (removals []sim.Warrior) {
	genes := read(warrior.Code(), parentSource)
	for i := range genes {
		if shorter, err := c.game.Decode(write(slices.Delete(slices.Clone(genes), i, i+1), len(warrior.Code()))); err == nil {
			removals = append(removals, shorter)
		}
	}
	return removals
}

// Distance is the share of four-byte sequences that only one of the two has.
func (c *codec) Distance(a, b sim.Warrior) float64 {
	if a.Code() == b.Code() {
		return 0
	}
	const hashBits = 14
	var sets [2][1 << hashBits / 64]uint64
	for side, code := range [...]string{a.Code(), b.Code()} {
		var sequence uint32
		for i := range len(code) {
			sequence = sequence<<8 | uint32(code[i])
			hash := sequence * 0x9E3779B1 >> (32 - hashBits)
			sets[side][hash/64] |= 1 << (hash % 64)
		}
	}
	// Both counts start at 1, so that codes that differ are never at distance 0.
	differing, either := 1, 1
	for i, word := range &sets[0] {
		differing += bits.OnesCount64(word ^ sets[1][i])
		either += bits.OnesCount64(word | sets[1][i])
	}
	return float64(differing) / float64(either)
}

func pick[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }
