package breed

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim"
)

func (b *breeder) farFields(p lines.Program) (fields []field) {
	for i := range 2 * len(p.Lines) {
		if f := (field{i / 2, i % 2}); b.IsFar(p, f.of(p).Value) {
			fields = append(fields, f)
		}
	}
	return fields
}

// farSites takes far values to do the same job if they are on the same side of the same opcode and modes.
func (c *codec[W]) farSites(warrior sim.Warrior) (sites []genome.Site) {
	p := c.program(warrior)
	for _, f := range c.farFields(p) {
		line := p.Lines[f.at]
		modes := uint32(line.Operands[lines.A].Mode)<<8 | uint32(line.Operands[lines.B].Mode)
		sites = append(sites, genome.Site{Key: uint32(f.side)<<24 | uint32(line.Opcode)<<16 | modes, Values: c.CoreSize})
	}
	return sites
}

func (c *codec[W]) redrawFar(r *rand.Rand, parent sim.Warrior, site int) sim.Warrior {
	p := c.program(parent)
	operand := c.farFields(p)[site].of(p)
	was := operand.Value
	if operand.Value = c.Far(r); c.Offset(was) == c.Offset(operand.Value) {
		return nil
	}
	return c.dialect.Warrior(c.repair(p))
}
