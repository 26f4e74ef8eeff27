package parts

import (
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome"
)

// WithinRanges takes a design of [ForWarrior]'s, which may keep a written value that is
// outside its range. It gives one in which the named constants have been drawn again where
// that is so, or the same design if none is.
func WithinRanges(r *rand.Rand, whole genome.Design, names []string) (genome.Design, error) {
	const tries = 200
	d := whole.(*design)
	tree := d.tree.clone()
	for i, u := range d.codec.build(nil, d.tree.clone()).root.uses {
		if c := &tree.part.constants[i]; c.isGene() && slices.Contains(names, c.name) && u.domain.index(tree.values[i]) < 0 {
			tree.values[i] = undrawn
		}
	}
	if !slices.Contains(tree.values, undrawn) {
		return whole, nil
	}
	for range tries {
		if within, err := d.codec.finish(r, tree.clone()); err == nil {
			return within, nil
		}
	}
	return nil, tree.part.source.Errorf(0, 0, "found no values in those ranges that meet its ;assert lines and assemble")
}
