package parts

import (
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/sim"
)

// A change edits nodes, a clone of the parent's tree in the order of node.all.
// It reports whether it found anything to change.
type change func(r *rand.Rand, nodes []*node, parent, mate *design) bool

// Operators lists those for designs, and then redcodec's for plain warriors.
func (c *codec) Operators() []genome.Operator {
	if c.sample == nil {
		return c.plain.Operators()
	}
	operators := []genome.Operator{
		c.operator("redraw", 34, false, redrawConstants),
		c.operator("adjust", 16, false, adjustConstant),
		c.operator("redraw-many", 4, false, redrawManyConstants),
		c.operator("edit", 5, false, editing(editOpcode)),
		c.operator("edit-mode", 12, false, editing(editMode)),
		c.operator("edit-number", 12, false, editing(editNumber)),
		c.operator("blend-part", 12, true, blendPart),
	}
	if c.root.isWholeWarrior() {
		return operators
	}
	operators = append(operators,
		c.operator("edit-target", 5, false, editing(editTarget)),
		c.operator("add-line", 8, false, addLine),
		c.operator("drop-line", 2, false, dropLine),
		c.operator("redraw-part", 5, false, redrawPart),
		c.operator("swap-part", 9, false, swapPart),
		c.operator("add-part", 2, false, addPart),
		c.operator("drop-part", 1, false, dropPart),
		c.operator("cross-part", 7, true, crossPart),
		c.operator("layout", 4, false, moveBlock),
	)
	for _, plain := range c.plain.Operators() {
		operators = append(operators, c.plainOperator(plain))
	}
	return operators
}

// operator wraps a change, and tries it a few times until it makes a new program.
func (c *codec) operator(name string, weight float64, crosses bool, change change) genome.Operator {
	const tries = 6
	apply := func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
		first, _ := parent.(*design)
		second, _ := mate.(*design)
		if first == nil || first.codec != c || crosses && (second == nil || second.codec != c) {
			return nil
		}
		for range tries {
			tree := first.tree.clone()
			if !change(r, tree.all(), first, second) {
				return nil
			}
			child, err := c.finish(r, tree)
			if err == nil && child.Code() != parent.Code() && (!crosses || child.Code() != mate.Code()) {
				return child
			}
		}
		return nil
	}
	return genome.Operator{Name: name, Weight: weight, Crosses: crosses, Apply: apply}
}

func (c *codec) plainOperator(plain genome.Operator) genome.Operator {
	operator := plain
	operator.Apply = func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
		parent = c.asPlain(parent)
		if parent == nil {
			return nil
		}
		return plain.Apply(r, parent, genome.Program(mate))
	}
	return operator
}

func redrawConstants(r *rand.Rand, nodes []*node, parent, _ *design) bool {
	if len(parent.genes()) == 0 {
		return false
	}
	for range draw.OneOf(r, 1, 1, 1, 2) {
		g := draw.OneOf(r, parent.genes()...)
		nodes[g.node].values[g.constant] = undrawn
	}
	return true
}

// redrawManyConstants draws about half of one part's constants again, and keeps its edits.
func redrawManyConstants(r *rand.Rand, nodes []*node, parent, _ *design) bool {
	if len(parent.genes()) == 0 {
		return false
	}
	chosen := draw.OneOf(r, parent.genes()...)
	for _, g := range parent.genes() {
		if g.node == chosen.node && (g.constant == chosen.constant || r.IntN(2) == 0) {
			nodes[g.node].values[g.constant] = undrawn
		}
	}
	return true
}

func adjustConstant(r *rand.Rand, nodes []*node, parent, _ *design) bool {
	if len(parent.genes()) == 0 {
		return false
	}
	g := draw.OneOf(r, parent.genes()...)
	value := &nodes[g.node].values[g.constant]
	reach := 1 + r.IntN(min(1<<r.IntN(6), (g.domain.size()+3)/4))
	*value = g.domain.at(g.domain.index(*value) + draw.Signed(r, reach))
	return true
}

func redrawPart(r *rand.Rand, nodes []*node, parent, _ *design) bool {
	if len(parent.genes()) == 0 {
		return false
	}
	n := nodes[draw.OneOf(r, parent.genes()...).node]
	n.values, n.edits, n.fresh = newNode(n.part).values, nil, true
	return true
}

func moveBlock(r *rand.Rand, nodes []*node, _, _ *design) bool {
	blocks := positions(nodes, func(s *slot, child *node) bool {
		return child != nil && !s.inline && (s != &nodes[0].part.slots[openingSlot] || child.part.jumpsOn)
	})
	if len(blocks) < 2 {
		return false
	}
	(*draw.OneOf(r, blocks...).child).place = r.IntN(lastPlace + 1)
	return true
}

// A position is a slot of one node, and what it holds.
type position struct {
	slot  *slot
	child **node
}

func positions(nodes []*node, wanted func(s *slot, child *node) bool) []position {
	var found []position
	for _, n := range nodes {
		for i := range n.children {
			if s := &n.part.slots[i]; wanted(s, n.children[i]) {
				found = append(found, position{s, &n.children[i]})
			}
		}
	}
	return found
}

// swapPart puts another part in a slot. That takes over what the old one held, where it can.
func swapPart(r *rand.Rand, nodes []*node, _, _ *design) bool {
	found := positions(nodes, func(s *slot, child *node) bool { return child != nil && len(s.candidates) > 1 })
	if len(found) == 0 {
		return false
	}
	at := draw.OneOf(r, found...)
	old := *at.child
	replacement := drawNode(r, at.slot, func(p *part) bool { return p == old.part })
	*at.child = replacement
	if replacement == nil {
		return true
	}
	spare := slices.DeleteFunc(slices.Clone(old.children), func(n *node) bool { return n == nil })
	spare = append(spare, old)
	for i := range replacement.children {
		s := &replacement.part.slots[i]
		if kept := slices.IndexFunc(spare, func(n *node) bool { return s.accepts(n.part) }); kept >= 0 {
			replacement.children[i] = spare[kept].clone()
			spare = slices.Delete(spare, kept, kept+1)
		}
	}
	return true
}

func addPart(r *rand.Rand, nodes []*node, _, _ *design) bool {
	found := positions(nodes, func(s *slot, child *node) bool { return child == nil && len(s.candidates) > 0 })
	if len(found) == 0 {
		return false
	}
	*draw.OneOf(r, found...).child = &node{}
	return true
}

func dropPart(r *rand.Rand, nodes []*node, _, _ *design) bool {
	found := positions(nodes, func(s *slot, child *node) bool { return child != nil && s.optional })
	if len(found) == 0 {
		return false
	}
	*draw.OneOf(r, found...).child = nil
	return true
}

// crossPart takes one of the mate's parts, with all that it holds.
func crossPart(r *rand.Rand, nodes []*node, _, mate *design) bool {
	donations := mate.tree.all()[1:]
	for _, i := range r.Perm(len(donations)) {
		donated := donations[i]
		found := positions(nodes, func(s *slot, child *node) bool {
			return s.accepts(donated.part) && (child == nil || child.part != donated.part || child.genome() != donated.genome())
		})
		if len(found) > 0 {
			*draw.OneOf(r, found...).child = donated.clone()
			return true
		}
	}
	return false
}

// blendPart takes about half of the mate's constants and edits, for a part that both have.
func blendPart(r *rand.Rand, nodes []*node, _, mate *design) bool {
	var pairs [][2]*node
	for _, theirs := range mate.tree.all() {
		for _, ours := range nodes {
			if ours.part == theirs.part && (!ours.hasValuesOf(theirs) || !slices.Equal(ours.edits, theirs.edits)) {
				pairs = append(pairs, [2]*node{ours, theirs})
			}
		}
	}
	if len(pairs) == 0 {
		return false
	}
	pair := draw.OneOf(r, pairs...)
	ours, theirs := pair[0], pair[1]
	for i := range ours.values {
		if ours.part.constants[i].isGene() {
			ours.values[i] = draw.OneOf(r, ours.values[i], theirs.values[i])
		}
	}
	for _, e := range theirs.edits {
		if r.IntN(2) == 0 {
			*ours.editAt(e.spot) = e
		}
	}
	return true
}

func (n *node) hasValuesOf(other *node) bool {
	for i, value := range n.values {
		if n.part.constants[i].isGene() && value != other.values[i] {
			return false
		}
	}
	return true
}
