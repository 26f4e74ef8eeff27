package parts

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome/internal/draw"
)

// A requirement is a part that every design must have.
type requirement struct {
	part *part
	// within has the part, and each that can hold it at any depth.
	within map[*part]bool
}

var errLacksRequired = errors.New("the design lacks a required part")

// require makes every design have these admitted parts, and checks that some design can.
func (c *codec) require(parts []*part) error {
	const tries = 2000
	for i, p := range parts {
		c.required = append(c.required, c.newRequirement(p))
		if c.sample = c.randomDesign(rand.New(rand.NewPCG(1, 1)), tries); c.sample != nil {
			continue
		}
		if i == 0 {
			return p.source.Errorf(p.roleLine, 0, "this part is required, but too few designs can hold it")
		}
		return p.source.Errorf(p.roleLine, 0, "no design was found that holds both this part and the required ones before it").
			WithFix("a design has one engine and one opening, and other roles need a part with a slot for each")
	}
	return nil
}

func (c *codec) newRequirement(p *part) requirement {
	q := requirement{p, map[*part]bool{p: true}}
	for range deepest {
		for _, holder := range c.parts {
			q.within[holder] = q.within[holder] || slices.ContainsFunc(holder.slots, q.fits)
		}
	}
	return q
}

func (q requirement) fits(s slot) bool {
	return slices.ContainsFunc(s.candidates, func(p *part) bool { return q.within[p] })
}

// openTree places the required parts, and leaves all else to the builder. It gives nil if one
// has taken the place that another needs.
func (c *codec) openTree(r *rand.Rand) *node {
	tree := newNode(c.root)
	for _, q := range c.required {
		if !q.place(r, tree) {
			return nil
		}
	}
	return tree
}

// place goes down a tree to a slot for the part, and fills the open slots on the way.
func (q requirement) place(r *rand.Rand, n *node) bool {
	for range deepest {
		var ways []int
		for i, child := range n.children {
			if q.within[child.part] || child.part == nil && q.fits(n.part.slots[i]) {
				ways = append(ways, i)
			}
		}
		if len(ways) == 0 {
			return false
		}
		way := draw.OneOf(r, ways...)
		if n.children[way].part == nil {
			n.children[way] = drawNode(r, &n.part.slots[way], func(p *part) bool { return !q.within[p] || p == n.part })
		}
		if n = n.children[way]; n == nil || n.part == q.part {
			return n != nil
		}
	}
	return false
}

func (b *builder) hasRequired() bool {
	for _, q := range b.codec.required {
		if !slices.ContainsFunc(b.instances, func(in *instance) bool { return in.part == q.part && len(in.rows) > 0 }) {
			return false
		}
	}
	return true
}
