// Package robotcodec breeds robot scripts as typed trees.
//
// Each place in a tree has a sort: a statement, a condition, a number, an id, or
// a string that a getter's answer is compared with. A subtree only ever takes the
// place of one of its own sort, so a child always assembles, and one bred from
// random scripts meets no type error.
//
// Random subtrees come from a small weighted grammar (grow.go) that favours what
// a robot can use: what is on the tiles ahead, and where the enemy is, for which
// there are a few fixed helper functions (helpers.robot). The operators
// are the classic ones (subtree, point and constant mutation, and subtree
// crossover), edits to lists of statements, and "mirror", which copies a
// statement as it would be for another direction.
//
// Actions share a turn's points, so one added anywhere starves those after it,
// and a free-form script soon cannot be improved. Hence rules (rule.go): "if the
// enemy is there, do this and return". A new rule changes play in one situation
// and in no other.
//
// Three things hold bloat back. No child may pass the rules' length. Crossover
// takes the smaller of two draws from the mate. And dead code is pruned, both by
// an operator and from any child that would otherwise be too long.
//
// Trees are never changed: a child shares all of its parent but one path.
package robotcodec

import (
	"math/bits"
	"math/rand/v2"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots"
	"github.com/evolve/evolve/sim/robots/script"
)

type codec struct {
	game      *robots.Game
	length    int
	actions   []script.Builtin // each as often as it should be drawn
	fragments []*tree
}

// New makes the codec of a game.
func New(game *robots.Game, examples genome.Examples) genome.Codec {
	c := &codec{game: game, length: game.Rules().Length, actions: actionDraws(examples.Priors)}
	for _, warrior := range examples.Fragments {
		c.fragments = append(c.fragments, survey(warrior))
	}
	return c
}

func (c *codec) Random(r *rand.Rand) sim.Warrior {
	b := breeder{c, r}
	for {
		entry, statements := script.New(script.Block), []*script.Node{call(locate)}
		for range 1 + r.IntN(5) {
			statements = append(statements, b.rule())
		}
		for _, statement := range append(append(statements, b.plan()...), b.statement(2)) {
			if longer := entry.With(append(entry.Kids, statement)...); link(&script.Script{Entry: longer}).Size() <= c.length {
				entry = longer
			}
		}
		if warrior, err := robots.NewWarrior(link(&script.Script{Entry: entry})); err == nil && len(entry.Kids) > 0 {
			return warrior
		}
	}
}

func (c *codec) Operators() []genome.Operator {
	operators := []genome.Operator{
		c.mutation("subtree", 2, breeder.regrow),
		c.mutation("point", 2, breeder.alter),
		c.mutation("constant", 2, breeder.nudge),
		c.mutation("rule", 4, breeder.addRule),
		c.mutation("plan", 1.5, breeder.replan),
		c.mutation("insert", 2, breeder.insert),
		c.mutation("delete", 1.5, breeder.remove),
		c.mutation("wrap", 1, breeder.wrap),
		c.mutation("hoist", 0.5, breeder.hoist),
		c.mutation("move", 1, breeder.move),
		c.mutation("copy", 1, breeder.duplicate),
		c.mutation("mirror", 1, breeder.mirror),
		c.mutation("prune", 0.2, breeder.prune),
		c.crossover("crossover", 1.5, breeder.exchange),
		c.crossover("graft", 1, breeder.graft),
	}
	if len(c.fragments) > 0 {
		operators = append(operators, c.mutation("fragment", 1, func(b breeder, t *tree) *script.Script {
			return b.graft(t, pick(b.Rand, c.fragments...))
		}))
	}
	return operators
}

func (c *codec) mutation(name string, weight float64, vary func(breeder, *tree) *script.Script) genome.Operator {
	return genome.Operator{Name: name, Weight: weight, Apply: func(r *rand.Rand, parent, _ sim.Warrior) sim.Warrior {
		t := survey(parent)
		return c.child(t, vary(breeder{c, r}, t))
	}}
}

// A crossing makes a script from two, or gives nil.
type crossing func(b breeder, parent, mate *tree) *script.Script

func (c *codec) crossover(name string, weight float64, cross crossing) genome.Operator {
	apply := func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
		t := survey(parent)
		return c.child(t, cross(breeder{c, r}, t, survey(mate)))
	}
	return genome.Operator{Name: name, Weight: weight, Crosses: true, Apply: apply}
}

// child gives nil for a script that is nil, illegal, too long or its parent over again.
func (c *codec) child(parent *tree, bred *script.Script) sim.Warrior {
	if bred == nil {
		return nil
	}
	bred = link(bred)
	child, err := robots.NewWarrior(bred)
	if err != nil {
		return nil
	}
	// A user's script may start out longer than the limit, and may stay so.
	limit := max(c.length, parent.warrior.Script().Size())
	if bred.Size() > limit {
		child = c.game.Simplify(child).(*robots.Warrior)
	}
	if child.Script().Size() > limit || child.Code() == parent.warrior.Code() {
		return nil
	}
	return child
}

// Distance is the share of the runs of four bytes in two codes that only one of
// them has. In a code, such a run is a node or two.
func (c *codec) Distance(a, b sim.Warrior) float64 {
	if a.Code() == b.Code() {
		return 0
	}
	var inA, inB runSet
	inA.add(a.Code())
	inB.add(b.Code())
	shared, all := 0, 1 // unequal codes may have the same runs, and are still apart
	for i := range inA {
		shared += bits.OnesCount64(inA[i] & inB[i])
		all += bits.OnesCount64(inA[i] | inB[i])
	}
	return 1 - float64(shared)/float64(all)
}

// A runSet has a bit for each of 4096 hashes.
type runSet [64]uint64

func (s *runSet) add(code string) {
	const goldenRatio = 0x9E3779B1
	var run uint32
	for i := range len(code) {
		run = run<<8 | uint32(code[i])
		if i >= 3 {
			hash := run * goldenRatio >> 20
			s[hash/64] |= 1 << (hash % 64)
		}
	}
}

// Removals takes out each statement, and each if or loop from around its body.
func (c *codec) Removals(warrior sim.Warrior) (shorter []sim.Warrior) {
	t := survey(warrior)
	for at, site := range t.sites {
		if site.sort != statement {
			continue
		}
		scripts := []*script.Script{t.splice(at)}
		for _, kid := range site.node.Kids {
			if kid.Op == script.Block && len(kid.Kids) > 0 {
				scripts = append(scripts, t.splice(at, kid.Kids...))
			}
		}
		for _, s := range scripts {
			if child := c.child(t, s); child != nil {
				shorter = append(shorter, child)
			}
		}
	}
	return shorter
}
