package koth

import (
	"math"

	"github.com/evolve/evolve/sim"
)

// A profiler watches the opening of a warrior that runs alone.
type profiler struct {
	*machine
	rules   Rules
	touched []bool
	visits  []int // the addresses that are touched, to clear them by
}

func newProfiler(rules Rules) *profiler {
	return &profiler{machine: newMachine(rules.CoreSize), rules: rules, touched: make([]bool, rules.CoreSize)}
}

// Profile watches the first turns only, since a warrior shows its kind early.
// With one process there is no multiplying to measure, so the first measure of
// behaviour is the share of turns that change a cell outside the warrior.
func (p *profiler) Profile(w sim.Warrior) sim.Profile {
	warrior := w.(*Warrior)
	lines := len(warrior.instructions)
	watched := min(p.rules.Cycles, max(p.rules.CoreSize/32, 4*p.rules.Length))
	p.load(0, warrior, 0)
	turns, throws := 0, 0
	for ; turns < watched; turns++ {
		p.touchOperands()
		did := p.turn(0)
		if did.died {
			break
		}
		if did.wrote >= lines {
			throws++
		}
	}
	profile := sim.Profile{
		Doomed: turns < watched,
		Behaviour: [3]float64{
			float64(throws) / float64(watched),
			min(1, float64(len(p.visits))/float64(watched)),
			math.Log(float64(lines)) / math.Log(float64(max(2, p.rules.Length))),
		},
		Live: p.hashTouched(warrior),
	}
	clear(p.core[:lines])
	for _, address := range p.visits {
		p.core[address], p.touched[address] = Instruction{}, false
	}
	p.visits = p.visits[:0]
	return profile
}

// touchOperands notes the cells that the next instruction uses.
func (p *profiler) touchOperands() {
	in := p.core[p.pc[0]]
	a, b := p.operands(0)
	p.touch(p.pc[0])
	if in.Op != DAT {
		p.touch(p.direct(0, in.AMode, in.A))
		p.touch(a)
	}
	if in.Op != DAT && in.Op != JMP {
		p.touch(p.direct(0, in.BMode, in.B))
		p.touch(b)
	}
}

func (p *profiler) touch(address int) {
	if !p.touched[address] {
		p.touched[address] = true
		p.visits = append(p.visits, address)
	}
}

// hashTouched is FNV-1a over the number and code of each line that was touched.
func (p *profiler) hashTouched(warrior *Warrior) uint64 {
	const basis, prime = 0xcbf29ce484222325, 0x100000001b3
	hash := uint64(basis)
	for line := range warrior.instructions {
		if !p.touched[line] {
			continue
		}
		hash = (hash ^ uint64(line)) * prime
		for i := range bytesPerLine {
			hash = (hash ^ uint64(warrior.code[line*bytesPerLine+i])) * prime
		}
	}
	return hash
}
