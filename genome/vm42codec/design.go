package vm42codec

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42"
)

// A design is a champion that keeps its plan. The outposts travel as numbers, which an edit of
// the code cannot keep in step with it, but a changed plan is assembled afresh.
type design struct {
	sim.Warrior
	plan plan
	game *vm42.Game
}

func (d *design) Program() sim.Warrior            { return d.Warrior }
func (d *design) Source(header sim.Header) string { return d.game.PrintLabelled(d.Warrior, header) }

func (d *design) Genome() string {
	named := map[string]int{}
	for t, value := range d.plan {
		named[traitRanges[t].name] = value
	}
	text, _ := json.Marshal(named) // which cannot fail for this type
	return string(text)
}

func (c *codec) Restore(saved string) (genome.Design, error) {
	var named map[string]int
	if err := json.Unmarshal([]byte(saved), &named); err != nil {
		return nil, fmt.Errorf("reading a colony's plan: %w", err)
	}
	var p plan
	for t, allowed := range traitRanges {
		value, isGiven := named[allowed.name]
		if !isGiven || value < allowed.least || value > allowed.most {
			return nil, fmt.Errorf("a colony's plan needs %q, from %d to %d", allowed.name, allowed.least, allowed.most)
		}
		p[t] = value
	}
	return c.newDesign(p)
}

func (c *codec) newDesign(p plan) (genome.Design, error) {
	program, err := c.game.Decode(string(p.assemble(map[label]int{})))
	if err != nil {
		return nil, err
	}
	return &design{program, p, c.game}, nil
}

// fit shrinks a plan until it is short enough. It gives nil if it never is.
func (c *codec) fit(r *rand.Rand, p plan) sim.Warrior {
	for p.size() > c.length {
		if !p.shrink(r) {
			return nil
		}
	}
	fitted, _ := c.newDesign(p) // nil if the padding makes it too long
	return fitted
}

// planOperators take only designs.
func (c *codec) planOperators() []genome.Operator {
	operator := func(name string, weight float64, crosses bool, change func(r *rand.Rand, p, mate *plan)) genome.Operator {
		apply := func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
			original, isDesign := parent.(*design)
			other, isMateDesign := mate.(*design)
			if !crosses {
				other, isMateDesign = original, true
			}
			if !isDesign || !isMateDesign {
				return nil
			}
			p := original.plan
			change(r, &p, &other.plan)
			if child := c.fit(r, p); child != nil && child.Code() != parent.Code() {
				return child
			}
			return nil
		}
		return genome.Operator{Name: name, Weight: weight, Crosses: crosses, Apply: apply}
	}
	return []genome.Operator{
		operator("adjust", 20, false, func(r *rand.Rand, p, _ *plan) { p.shift(r, trait(r.IntN(len(p)))) }),
		operator("redraw", 20, false, func(r *rand.Rand, p, _ *plan) {
			for range 1 + r.IntN(4) {
				p.redraw(r, trait(r.IntN(len(p))))
			}
		}),
		operator("mix", 10, true, func(r *rand.Rand, p, mate *plan) {
			for t := range p {
				p[t] = pick(r, []int{p[t], mate[t]})
			}
		}),
	}
}
