package redcode

import "github.com/evolve/evolve/sim"

// A pspace is the memory that a pair keeps from round to round.
type pspace struct {
	coreSize, size int
	// cells holds side 0's cells and then side 1's. Where the two share a PIN,
	// side 1 uses only its cell 0, which is always private.
	cells  []uint16
	shared bool
}

func newPSpace(rules Rules) *pspace {
	return &pspace{coreSize: rules.CoreSize, size: rules.PSpaceSize, cells: make([]uint16, 2*rules.PSpaceSize)}
}

// reset prepares for a pair's first round, when cell 0 holds -1.
func (p *pspace) reset(a, b *Warrior) {
	clear(p.cells)
	p.shared = a.sharesPSpace(b)
	p.cells[0], p.cells[p.size] = uint16(p.coreSize-1), uint16(p.coreSize-1)
}

// record leaves in each side's cell 0 the number of survivors, or 0 if it died.
func (p *pspace) record(outcome sim.Outcome) {
	verdicts := [...]int{sim.Loss: 0, sim.Win: 1, sim.Tie: 2 % p.coreSize}
	p.cells[0], p.cells[p.size] = uint16(verdicts[outcome]), uint16(verdicts[outcome.Reversed()])
}

func (p *pspace) cell(side int, number uint16) *uint16 {
	index := int(number) % p.size
	if p.shared && index != 0 {
		side = 0
	}
	return &p.cells[side*p.size+index]
}
