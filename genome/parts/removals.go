package parts

import (
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// UnfrozenRemovals gives a function that lists the programs that are one line shorter, and still have
// the lines that the user's own parts freeze. It takes the design's program, or one that it has listed.
func UnfrozenRemovals(whole genome.Design) func(program sim.Warrior) []sim.Warrior {
	d := whole.(*design)
	b := d.codec.build(nil, d.tree.clone())
	b.layOut() // which gives the rows their addresses
	frozen := make([]bool, d.codec.rules.Length)
	for _, in := range b.instances {
		for _, r := range in.rows {
			frozen[r.address] = r.frozen && !r.owner.part.isBuiltin()
		}
	}
	frozenIn := map[sim.Warrior][]bool{d.program: frozen}
	return func(program sim.Warrior) (removals []sim.Warrior) {
		frozen := frozenIn[program]
		for line, shorter := range d.codec.plain.Removals(program) {
			if !frozen[line] {
				removals, frozenIn[shorter] = append(removals, shorter), slices.Concat(frozen[:line], frozen[line+1:])
			}
		}
		return removals
	}
}
