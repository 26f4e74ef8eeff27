package tuned

import (
	"github.com/evolve/evolve/sim/vm42/isa"
)

// The lanes of a slot: lists of groups, by how the cycle must treat them.
const (
	otherLane = iota
	storeLane
	forkLane
	laneCount = 4 // a power of two
)

// wheelSize is more than the cycles of the slowest instruction.
const wheelSize = 1024

type wheel struct {
	// lists has the first group of each lane of each slot.
	lists [wheelSize * laneCount]index
	// quickLanes is how far ahead in lists a group goes that latches each byte
	// for the next cycle. It is 0 where a latch has more to do.
	quickLanes [256]uint16
	// latchedIn has the low byte of the last cycle in which each address was
	// latched. A store asks it whether there could be groups to correct.
	latchedIn [isa.MemorySize]uint8
}

func (w *wheel) reset(short bool) {
	*w = wheel{}
	for op := isa.Live; op.Known() && !short; op++ {
		w.quickLanes[op] = uint16(op.Cycles()*laneCount + laneOf(op))
	}
}

func laneOf(op isa.Opcode) int {
	switch op {
	case isa.St, isa.Sti:
		return storeLane
	case isa.Fork, isa.Lfork:
		return forkLane
	}
	return otherLane
}

func (w *wheel) list(cycle, lane int) *index {
	return &w.lists[(cycle*laneCount+lane)&(len(w.lists)-1)]
}

func (w *wheel) slot(cycle int) *[laneCount]index {
	return (*[laneCount]index)(w.lists[cycle&(wheelSize-1)*laneCount:])
}

func (w *wheel) schedule(i index, g *group, due, lane int) {
	first := w.list(due, lane)
	g.next, *first = *first, i
}

// take empties a list, and gives its first group.
func take(list *index) index {
	first := *list
	*list = 0
	return first
}

// latch starts a group on what its pc will hold in a cycle, unless a store
// changes that first.
func (m *Machine) latch(i index, cycle int) {
	g := &m.groups[i]
	g.pc &= addressMask
	g.op = isa.Opcode(m.bytes[g.pc])
	if !g.op.Known() {
		m.startSlide(i, g, cycle)
		return
	}
	m.schedule(i, g, cycle+g.op.Cycles()-1, laneOf(g.op))
	m.latchedIn[g.pc] = uint8(cycle)
	if m.Short {
		m.decode(&g.held, g, m.window(int(g.pc)))
	}
}

// latchOpcode moves a group to pc. It also does latch's work for the next cycle
// if that is the common case, which is all that the compiler will inline.
func (m *Machine) latchOpcode(i index, g *group, pc uint16) bool {
	pc &= addressMask
	g.pc, g.op = pc, isa.Opcode(m.bytes[pc])
	ahead := m.quickLanes[g.op]
	if ahead == 0 {
		return false
	}
	m.latchedIn[pc] = uint8(m.cycle + 1)
	first := &m.lists[(m.cycle*laneCount+int(ahead))&(wheelSize*laneCount-1)]
	g.next, *first = *first, i
	return true
}

// latchAgain corrects the groups that latched op at pc for this cycle, although
// their turn comes after that of a writer who has just changed it.
func (m *Machine) latchAgain(pc int, op isa.Opcode, writer uint32) {
	due, lane := m.cycle+op.Cycles()-1, laneOf(op)
	for i := take(m.list(due, lane)); i != 0; {
		g := &m.groups[i]
		next := g.next
		before, after := i, index(0)
		if int(g.pc) == pc && g.op == op {
			before, after = m.splitAt(i, writer)
		}
		if before != 0 {
			m.schedule(before, &m.groups[before], due, lane)
		}
		if after != 0 {
			m.latch(after, m.cycle)
		}
		m.Work += visitWork
		i = next
	}
}
