package redcode

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/internal/history"
)

// A recorder observes the machine of a replay. It tells the processes apart, and
// remembers who wrote what.
type recorder struct {
	machine *machine
	owners  []uint8 // for each cell, 1 + the side that last wrote to it, or 0
	history *history.Core[Instruction]
	// processes has each side's in the order of its queue.
	processes [][]process
	lastID    int
	deaths    []sim.Death
	see       func(sim.Turn)

	// The turn in progress, if open.
	open, died bool
	side       int
	fetched    Instruction
	run        history.Run[Instruction]
	written    []int
}

type process struct {
	id   int
	last history.Run[Instruction]
}

var (
	_ observer          = (*recorder)(nil)
	_ sim.Explainer     = (*recorder)(nil)
	_ sim.Tracer        = (*recorder)(nil)
	_ sim.ProcessLister = (*recorder)(nil)
)

// newRecorder begins to observe a machine that has just been loaded.
func newRecorder(m *machine, lineUp []*Warrior, seats *seating) *recorder {
	size := len(m.core)
	format := func(in Instruction) string { return in.Format(size) }
	r := &recorder{machine: m, owners: make([]uint8, size), history: history.New(size, format)}
	m.observer = r
	for side, warrior := range lineUp {
		offset := int(seats.Offsets[side])
		r.history.Load(side, offset, len(warrior.instructions))
		for line := range warrior.instructions {
			r.owners[(offset+line)%size] = uint8(1 + side)
		}
		r.lastID++
		r.processes = append(r.processes, []process{{id: r.lastID}})
	}
	return r
}

func (r *recorder) beforeTurn(side, pc int) {
	r.endTurn()
	r.open, r.died, r.side, r.fetched, r.written = true, false, side, r.machine.core[pc], r.written[:0]
	r.run = r.history.Fetch(r.machine.cycle, side, pc, r.fetched, &r.processes[side][0].last)
}

func (r *recorder) wrote(side, _, address int) {
	r.owners[address] = uint8(1 + side)
	r.history.Change(&r.run, address)
	if !slices.Contains(r.written, address) {
		r.written = append(r.written, address)
	}
}

func (r *recorder) processDied(_, _ int) { r.died = true }

// endTurn closes the turn in progress, before the machine evaluates another's operands.
func (r *recorder) endTurn() {
	if !r.open {
		return
	}
	r.open = false
	m, ran, others := r.machine, r.processes[r.side][0], r.processes[r.side][1:]
	left := m.queues[r.side].count
	switch {
	case !r.died:
		r.history.Survive(&r.run)
		others = append(others, process{ran.id, r.run})
	case left == 0 && r.fetched.Op == DAT:
		r.deaths = append(r.deaths, r.history.Death(&r.run, &ran.last, "died on"))
	case left == 0:
		r.deaths = append(r.deaths, r.history.Death(&r.run, &ran.last, "divided by zero, and died, on"))
	}
	if len(others) < left { // it split
		r.lastID++
		others = append(others, process{r.lastID, r.run})
	}
	r.processes[r.side] = others
	if r.fetched.Op == MOV && r.fetched.Modifier == ModI {
		r.history.Copy(&r.run, m.a.address, m.b.target)
	}
	if r.see != nil {
		turn := r.history.Turn(&r.run)
		turn.Process, turn.Wrote, turn.Died = ran.id, r.written, r.died
		r.see(turn)
	}
}

func (r *recorder) Trace(see func(sim.Turn)) { r.see = see }

func (r *recorder) Origin(cell int) sim.Origin { return r.history.Origin(cell) }

func (r *recorder) Deaths() []sim.Death { return slices.Clone(r.deaths) }

func (r *recorder) Processes() iter.Seq[sim.Process] {
	return func(yield func(sim.Process) bool) {
		for side, processes := range r.processes {
			for place := range processes {
				if !yield(sim.Process{ID: processes[place].id, Side: side, Cell: int(*r.machine.queues[side].at(place))}) {
					return
				}
			}
		}
	}
}

func (r *recorder) DescribeProcess(id int) string {
	for _, processes := range r.processes {
		for place := range processes {
			if processes[place].id == id {
				return fmt.Sprintf("runs in cycle %d", r.machine.cycle+1+place)
			}
		}
	}
	return ""
}

// clone gives a recorder of a copy of the machine, between cycles.
func (r *recorder) clone() *recorder {
	copied, m := *r, *r.machine
	m.core, m.queues, m.pspace = slices.Clone(m.core), slices.Clone(m.queues), m.pspace.clone()
	m.observer, copied.machine = &copied, &m
	copied.owners, copied.history = slices.Clone(r.owners), r.history.Clone()
	copied.processes, copied.deaths = slices.Clone(r.processes), slices.Clone(r.deaths)
	copied.written, copied.see = nil, nil
	for side := range m.queues {
		m.queues[side].ring = slices.Clone(m.queues[side].ring)
		copied.processes[side] = slices.Clone(r.processes[side])
	}
	return &copied
}

// bytes is about how much memory a clone takes.
func (r *recorder) bytes() int {
	total := r.history.Bytes()
	for side, processes := range r.processes {
		total += len(processes)*int(reflect.TypeFor[process]().Size()) + 2*len(r.machine.queues[side].ring)
	}
	return total
}

func (p *pspace) clone() *pspace {
	copied := *p
	copied.cells, copied.homes = slices.Clone(p.cells), slices.Clone(p.homes)
	return &copied
}
