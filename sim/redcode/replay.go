package redcode

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/internal/history"
)

// A replay shows a battle on the plain interpreter, a cycle at a time.
type replay struct {
	*recorder
	judge func(ending) sim.Result
}

var (
	_ sim.Soloist        = (*Game)(nil)
	_ sim.SeriesReplayer = (*Game)(nil)
	_ sim.Saver          = replay{}
)

// Replay sets up one battle on the plain interpreter. A pair that reads P-space
// first plays the rounds that come before that start in its series.
func (g *Game) Replay(a, b sim.Warrior, start int) (replay sim.Replay) {
	starts := []int{start}
	if round := slices.Index(g.Series(a, b), start); round > 0 {
		starts = g.series()[:round+1]
	}
	isWanted := func(other int) bool { return other == start }
	for _, replay = range g.ReplaySeries(context.Background(), a, b, starts, isWanted) {
		break
	}
	return replay
}

// ReplaySeries plays the starts in order, from empty P-space, and gives a replay
// of each that is wanted.
func (g *Game) ReplaySeries(
	ctx context.Context, a, b sim.Warrior, starts []int, wanted func(start int) bool,
) iter.Seq2[int, sim.Replay] {
	return func(yield func(int, sim.Replay) bool) {
		pair := []*Warrior{a.(*Warrior), b.(*Warrior)}
		memory := newPSpace(g.rules, len(pair))
		memory.reset(pair...)
		var tuned player
		var seats [1]seating
		for _, start := range starts {
			g.rules.seatDuel(&seats[0], start)
			if wanted(start) && !yield(start, g.newReplay(pair, &seats[0], memory.clone(), g.rules.result)) {
				return
			}
			if tuned == nil {
				tuned = newPlayer(g.rules, memory)
			}
			if tuned.play(ctx, pair, seats[:], make([]ending, 1)) != nil {
				return
			}
		}
	}
}

// ReplayMelee sets up one melee on the plain interpreter, with fresh P-space.
func (g *Game) ReplayMelee(lineUp []sim.Warrior, seating int) sim.Replay {
	g.mustSeat(lineUp)
	warriors := appendWarriors(nil, lineUp)
	memory := newPSpace(g.rules, len(warriors))
	memory.reset(warriors...)
	return g.newReplay(warriors, &g.seatings()[seating], memory, g.rules.meleeResult)
}

// ReplayAlone runs a warrior from address 0 of an empty core, with fresh P-space.
func (g *Game) ReplayAlone(warrior sim.Warrior) sim.Replay {
	memory := newPSpace(g.rules, 1)
	memory.reset(warrior.(*Warrior))
	return g.newReplay([]*Warrior{warrior.(*Warrior)}, &seating{}, memory, g.rules.result)
}

func (g *Game) newReplay(lineUp []*Warrior, seats *seating, memory *pspace, judge func(ending) sim.Result) replay {
	m := newMachine(g.rules, memory)
	m.begin(lineUp, seats)
	return replay{newRecorder(m, lineUp, seats), judge}
}

func (r replay) alone() bool { return len(r.machine.queues) == 1 }

// over lets a lone warrior go on, which the machine takes for a winner already.
func (r replay) over() bool {
	m := r.machine
	if r.alone() {
		return m.queues[0].count == 0 || m.cycle == m.rules.Cycles
	}
	return m.over()
}

func (r replay) Step() bool {
	switch {
	case r.over():
		return false
	case r.alone():
		r.machine.cycle++
		r.machine.playTurn(0)
	default:
		r.machine.playCycle()
	}
	r.endTurn()
	return !r.over()
}

func (r replay) Result() sim.Result { return r.judge(r.machine.ending()) }

func (r replay) Inspect(cell int) string {
	if cell < 0 || cell >= len(r.machine.core) {
		return ""
	}
	return r.machine.core[cell].Format(len(r.machine.core))
}

func (r replay) Frame() sim.Frame {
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
	for _, death := range r.deaths {
		frame.Sides[death.Side].Status = history.DescribeDeath(death.Clues[0].Tick, death.Clues[0].Cell)
	}
	if !r.over() {
		frame.Status = fmt.Sprintf("cycle limit %d", m.rules.Cycles)
	}
	return frame
}

func (r replay) Save() sim.Snapshot {
	saved := r.clone()
	return sim.Snapshot{Bytes: saved.bytes(), Restore: func() sim.Replay { return replay{saved.clone(), r.judge} }}
}
