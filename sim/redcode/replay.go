package redcode

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A replay shows a battle on the plain interpreter, a cycle at a time.
type replay struct{ machine *machine }

// Replay sets up one battle on the plain interpreter. A pair that reads P-space
// first plays the rounds that come before that start in its series.
func (g *Game) Replay(a, b sim.Warrior, start int) sim.Replay {
	first, second := a.(*Warrior), b.(*Warrior)
	memory := newPSpace(g.rules)
	memory.reset(first, second)
	if round := slices.Index(g.Series(a, b), start); round > 0 {
		// Only a context can make this fail.
		_ = newPlayer(g.rules, memory).play(context.Background(), first, second, g.series()[:round], make([]sim.Result, round))
	}
	m := newMachine(g.rules, memory)
	m.begin(first, second, start)
	return replay{m}
}

func (r replay) Step() bool {
	if !r.machine.over() {
		r.machine.playCycle()
	}
	return !r.machine.over()
}

func (r replay) Result() sim.Result { return r.machine.result() }

func (r replay) Inspect(cell int) string {
	if cell < 0 || cell >= len(r.machine.core) {
		return ""
	}
	return r.machine.core[cell].Format(len(r.machine.core))
}

func (r replay) Frame() sim.Frame {
	m := r.machine
	frame := sim.Frame{Tick: m.cycle, Owners: slices.Clone(m.owners)}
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
