package koth

import "github.com/evolve/evolve/sim"

// A battle is the plain interpreter, with the order of turns and the end.
type battle struct {
	machine
	order         []int // the sides, as they move in each cycle
	cycle, cycles int
	dead          [2]bool
}

func newBattle(rules Rules) *battle {
	return &battle{machine: *newMachine(rules.CoreSize), cycles: rules.Cycles}
}

// orders are by first mover. They are never written.
var orders = [2][]int{{0, 1}, {1, 0}}

// begin sets up a start, with a at address 0.
func (b *battle) begin(first, second sim.Warrior, start int) {
	offset, mover := place(first, start)
	b.order, b.cycle, b.dead = orders[mover], 0, [2]bool{}
	clear(b.core)
	b.load(0, first.(*Warrior), 0)
	b.load(1, second.(*Warrior), offset)
}

func (b *battle) over() bool { return b.cycle == b.cycles || b.dead[0] || b.dead[1] }

// playCycle has turn play each side's, until one dies.
func (b *battle) playCycle(turn func(side int) effect) {
	b.cycle++
	for _, side := range b.order {
		if turn(side).died {
			b.dead[side] = true
			return
		}
	}
}

func (b *battle) Result() sim.Result {
	switch {
	case b.dead[0]:
		return result(sim.Loss, b.cycle)
	case b.dead[1]:
		return result(sim.Win, b.cycle)
	}
	return result(sim.Tie, b.cycle)
}
