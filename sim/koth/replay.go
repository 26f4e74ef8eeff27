package koth

import (
	"fmt"
	"iter"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/internal/history"
)

// A replay steps a battle one cycle at a time, and remembers who wrote what.
type replay struct {
	battle
	owners  []uint8
	history *history.Core[Instruction]
	// last and before are each side's latest two turns.
	last, before [2]history.Run[Instruction]
	see          func(sim.Turn)
}

var (
	_ sim.Soloist       = (*Game)(nil)
	_ sim.Explainer     = (*replay)(nil)
	_ sim.Tracer        = (*replay)(nil)
	_ sim.ProcessLister = (*replay)(nil)
	_ sim.Saver         = (*replay)(nil)
)

// Replay sets up one battle on the plain interpreter, with a at address 0.
func (g *Game) Replay(a, b sim.Warrior, start int) sim.Replay {
	battle := newBattle(g.rules)
	battle.begin(a, b, start)
	return newReplay(battle, a, b)
}

// ReplayAlone runs a warrior from address 0 of an empty core.
func (g *Game) ReplayAlone(warrior sim.Warrior) sim.Replay {
	battle := newBattle(g.rules)
	battle.order = []int{0}
	battle.load(0, warrior.(*Warrior), 0)
	return newReplay(battle, warrior)
}

func newReplay(begun *battle, warriors ...sim.Warrior) *replay {
	r := &replay{battle: *begun, owners: make([]uint8, len(begun.core)), history: history.New(len(begun.core), Instruction.String)}
	for side, warrior := range warriors {
		r.history.Load(side, r.origin[side], length(warrior))
		for line := range length(warrior) {
			r.owners[r.origin[side]+line] = owner(side)
		}
	}
	return r
}

func owner(side int) uint8 { return uint8(1 + side) }

func (r *replay) Step() bool {
	if !r.over() {
		r.playCycle(r.recordTurn)
	}
	return !r.over()
}

func (r *replay) recordTurn(side int) effect {
	in, run := r.core[r.pc[side]], &r.last[side]
	source, _ := r.operands(side)
	r.before[side], *run = *run, r.history.Fetch(r.cycle, side, r.pc[side], in, run)
	did := r.turn(side)
	if !did.died {
		r.history.Survive(run)
	}
	if did.wrote != nowhere {
		r.owners[did.wrote] = owner(side)
		r.history.Change(run, did.wrote)
	}
	if in.Op == MOV {
		r.history.Copy(run, source, did.wrote)
	}
	if r.see != nil {
		turn := r.history.Turn(run)
		turn.Process, turn.Died = 1+side, did.died
		if did.wrote != nowhere {
			turn.Wrote = []int{did.wrote}
		}
		r.see(turn)
	}
	return did
}

func (r *replay) Frame() sim.Frame {
	frame := sim.Frame{Tick: r.cycle, Owners: slices.Clone(r.owners), Sides: make([]sim.Side, len(r.order))}
	for side := range frame.Sides {
		pc := r.pc[side]
		if r.dead[side] {
			frame.Sides[side] = sim.Side{Cells: []int{}, Status: history.DescribeDeath(r.cycle, pc)}
			continue
		}
		frame.Sides[side] = sim.Side{Processes: 1, Cells: []int{pc}}
		frame.Owners[pc] = owner(side)
	}
	return frame
}

func (r *replay) Inspect(cell int) string { return r.core[r.wrap(cell)].String() }

func (r *replay) Trace(see func(sim.Turn)) { r.see = see }

func (r *replay) Origin(cell int) sim.Origin { return r.history.Origin(r.wrap(cell)) }

func (r *replay) Deaths() []sim.Death {
	side := slices.Index(r.dead[:], true)
	if side < 0 {
		return nil
	}
	return []sim.Death{r.history.Death(&r.last[side], &r.before[side], "died on")}
}

func (r *replay) Processes() iter.Seq[sim.Process] {
	return func(yield func(sim.Process) bool) {
		for side := range r.order {
			if !r.dead[side] && !yield(sim.Process{ID: 1 + side, Side: side, Cell: r.pc[side]}) {
				return
			}
		}
	}
}

func (r *replay) DescribeProcess(id int) string {
	if id < 1 || id > len(r.order) {
		return ""
	}
	a, b := r.operands(id - 1)
	return fmt.Sprintf("its operands lead to %d and %d", a, b)
}

func (r *replay) Save() sim.Snapshot {
	saved := r.clone()
	return sim.Snapshot{Bytes: r.history.Bytes(), Restore: func() sim.Replay { return saved.clone() }}
}

func (r *replay) clone() *replay {
	twin := *r
	twin.core, twin.owners, twin.history, twin.see = slices.Clone(r.core), slices.Clone(r.owners), r.history.Clone(), nil
	return &twin
}
