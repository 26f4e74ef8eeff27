package redcode

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A replay shows a battle on the plain interpreter, a cycle at a time.
type replay struct {
	machine *machine
	owners  []uint8 // for each cell, 1 + the side that last wrote to it, or 0
	judge   func(ending) sim.Result
}

// Replay sets up one battle on the plain interpreter. A pair that reads P-space
// first plays the rounds that come before that start in its series.
func (g *Game) Replay(a, b sim.Warrior, start int) sim.Replay {
	pair := []*Warrior{a.(*Warrior), b.(*Warrior)}
	memory := newPSpace(g.rules, len(pair))
	memory.reset(pair...)
	if round := slices.Index(g.Series(a, b), start); round > 0 {
		earlier := &arena{rules: g.rules, pspace: memory, player: newPlayer(g.rules, memory)}
		// Only a context can make this fail.
		_ = earlier.Play(context.Background(), a, b, g.series()[:round], make([]sim.Result, round))
	}
	var seats seating
	g.rules.seatDuel(&seats, start)
	return g.newReplay(pair, &seats, memory, g.rules.result)
}

// ReplayMelee sets up one melee on the plain interpreter, with fresh P-space.
func (g *Game) ReplayMelee(lineUp []sim.Warrior, seating int) sim.Replay {
	g.mustSeat(lineUp)
	warriors := appendWarriors(nil, lineUp)
	memory := newPSpace(g.rules, len(warriors))
	memory.reset(warriors...)
	return g.newReplay(warriors, &g.seatings()[seating], memory, g.rules.meleeResult)
}

func (g *Game) newReplay(lineUp []*Warrior, seats *seating, memory *pspace, judge func(ending) sim.Result) *replay {
	r := &replay{machine: newMachine(g.rules, memory), owners: make([]uint8, g.rules.CoreSize), judge: judge}
	r.machine.observer = r
	r.machine.begin(lineUp, seats)
	for side, warrior := range lineUp {
		for line := range warrior.instructions {
			r.owners[int(seats.Offsets[side])+line] = uint8(1 + side)
		}
	}
	return r
}

func (r *replay) beforeTurn(_, _ int) {}

func (r *replay) wrote(side, _, address int) { r.owners[address] = uint8(1 + side) }

func (r *replay) processDied(_, _ int) {}

func (r *replay) Step() bool {
	if !r.machine.over() {
		r.machine.playCycle()
	}
	return !r.machine.over()
}

func (r *replay) Result() sim.Result { return r.judge(r.machine.ending()) }

func (r *replay) Inspect(cell int) string {
	if cell < 0 || cell >= len(r.machine.core) {
		return ""
	}
	return r.machine.core[cell].Format(len(r.machine.core))
}

func (r *replay) Frame() sim.Frame {
	m := r.machine
	frame := sim.Frame{Tick: m.cycle, Owners: slices.Clone(r.owners)}
	for side := range m.queues {
		processes := &m.queues[side]
		cells := make([]int, processes.count)
		for place := range cells {
			cells[place] = int(*processes.at(place))
		}
		slices.Sort(cells)
		frame.Sides = append(frame.Sides, sim.Side{Processes: processes.count, Cells: slices.Compact(cells)})
	}
	if !m.over() {
		frame.Status = fmt.Sprintf("cycle limit %d", m.rules.Cycles)
	}
	return frame
}
