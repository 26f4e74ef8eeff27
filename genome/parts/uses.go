package parts

import "github.com/evolve/evolve/genome"

// Parts implements [genome.Composite].
func (d *design) Parts() []genome.PartUse { return d.tree.appendUses(nil, nil) }

// appendUses adds the parts below a node, which is at that index.
func (n *node) appendUses(uses []genome.PartUse, index *int) []genome.PartUse {
	for i, child := range n.children {
		if child != nil {
			uses = append(uses, genome.PartUse{Part: child.part.source.Name, Slot: n.part.slots[i].name, Holder: index})
			uses = child.appendUses(uses, new(len(uses)-1))
		}
	}
	return uses
}
