package koth

import (
	"fmt"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A replay steps a battle one cycle, a turn for each side, at a time.
type replay struct {
	*machine
	owners        []uint8
	first         int
	cycle, cycles int
	dead          [2]bool
}

// Replay sets up one battle on the plain interpreter, with a at address 0.
func (g *Game) Replay(a, b sim.Warrior, start int) sim.Replay {
	r := newReplay(g.rules)
	r.begin(a, b, start)
	return r
}

func newReplay(rules Rules) *replay {
	return &replay{machine: newMachine(rules.CoreSize), owners: make([]uint8, rules.CoreSize), cycles: rules.Cycles}
}

func (r *replay) begin(a, b sim.Warrior, start int) {
	offset, first := place(a, start)
	r.first, r.cycle, r.dead = first, 0, [2]bool{}
	clear(r.core)
	clear(r.owners)
	for side, warrior := range [...]sim.Warrior{a, b} {
		r.load(side, warrior.(*Warrior), side*offset)
		for line := range length(warrior) {
			r.owners[side*offset+line] = owner(side)
		}
	}
}

func owner(side int) uint8 { return uint8(1 + side) }

func (r *replay) over() bool { return r.cycle == r.cycles || r.dead[0] || r.dead[1] }

func (r *replay) Step() bool {
	if r.over() {
		return false
	}
	r.cycle++
	for _, side := range [...]int{r.first, 1 - r.first} {
		did := r.turn(side)
		if did.died {
			r.dead[side] = true
			break
		}
		if did.wrote != nowhere {
			r.owners[did.wrote] = owner(side)
		}
	}
	return !r.over()
}

func (r *replay) Frame() sim.Frame {
	frame := sim.Frame{Tick: r.cycle, Owners: slices.Clone(r.owners), Sides: make([]sim.Side, len(r.pc))}
	for side, pc := range r.pc {
		if r.dead[side] {
			frame.Sides[side] = sim.Side{Cells: []int{}, Status: fmt.Sprintf("died at %d", pc)}
			continue
		}
		frame.Sides[side] = sim.Side{Processes: 1, Cells: []int{pc}}
		frame.Owners[pc] = owner(side)
	}
	return frame
}

func (r *replay) Inspect(cell int) string { return r.core[r.wrap(cell)].String() }

func (r *replay) Result() sim.Result {
	switch {
	case r.dead[0]:
		return result(sim.Loss, r.cycle)
	case r.dead[1]:
		return result(sim.Win, r.cycle)
	}
	return result(sim.Tie, r.cycle)
}
