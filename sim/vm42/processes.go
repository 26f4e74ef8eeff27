package vm42

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/evolve/evolve/sim"
)

var _ sim.ProcessLister = (*replay)(nil)

func (r *replay) Processes() iter.Seq[sim.Process] {
	return func(yield func(sim.Process) bool) {
		for _, p := range r.machine.processes {
			if !yield(sim.Process{ID: int(p.id), Side: r.side(int(p.seat)), Cell: int(p.pc)}) {
				return
			}
		}
	}
}

// DescribeProcess leaves out the registers that hold 0.
func (r *replay) DescribeProcess(id int) string {
	m := r.machine
	byID := func(p *process, id int) int { return cmp.Compare(int(p.id), id) }
	place, found := slices.BinarySearchFunc(m.processes, id, byID)
	if !found {
		return ""
	}
	p := m.processes[place]
	var facts []string
	if p.busy {
		facts = append(facts, fmt.Sprintf("executes %s in cycle %d", p.latched.Op, m.nextTurns[place]))
	}
	if p.lastLive > 0 {
		facts = append(facts, fmt.Sprintf("lived in cycle %d", p.lastLive))
	}
	if p.carry {
		facts = append(facts, "carry set")
	}
	for i, value := range p.registers {
		if value != 0 {
			facts = append(facts, fmt.Sprintf("r%d = %d", i+1, value))
		}
	}
	return strings.Join(facts, ", ")
}
