package redcode

import "slices"

// A pspace is the memory that a line-up keeps from round to round.
type pspace struct {
	coreSize, size int
	// cells holds each side's cells in turn.
	cells []uint16
	// homes says whose cells each side uses: its own, unless it shares a PIN with
	// an earlier side. Cell 0 is always private.
	homes []uint8
}

func newPSpace(rules Rules, sides int) *pspace {
	return &pspace{
		coreSize: rules.CoreSize,
		size:     rules.PSpaceSize,
		cells:    make([]uint16, sides*rules.PSpaceSize),
		homes:    make([]uint8, sides),
	}
}

func (p *pspace) sides() int { return len(p.homes) }

// reset prepares for a line-up's first round, when cell 0 holds -1.
func (p *pspace) reset(lineUp ...*Warrior) {
	clear(p.cells)
	for side, warrior := range lineUp {
		home := slices.IndexFunc(lineUp[:side], func(earlier *Warrior) bool { return earlier.sharesPSpace(warrior) })
		if home < 0 {
			home = side
		}
		p.homes[side] = uint8(home)
		p.cells[side*p.size] = uint16(p.coreSize - 1)
	}
}

// record leaves in each side's cell 0 the number of survivors, or 0 if it died.
func (p *pspace) record(end ending) {
	for side := range p.homes {
		p.cells[side*p.size] = 0
		if survived(end, side) {
			p.cells[side*p.size] = uint16(survivorCount(end) % p.coreSize)
		}
	}
}

func (p *pspace) cell(side int, number uint16) *uint16 {
	index := int(number) % p.size
	if index != 0 {
		side = int(p.homes[side])
	}
	return &p.cells[side*p.size+index]
}
