package tuned

import (
	"math/bits"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// sliding is the op of a group that is crossing bytes that are no opcodes. Its
// pc is already where the slide ends, not yet wrapped.
const sliding isa.Opcode = 0

// The lanes of a slot: lists of groups, by how the cycle must treat them.
const (
	otherLane = iota
	slideLane
	storeLane
	forkLane
	laneCount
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
	// latched, and slidUntil the last cycle of any slide in each block. A store
	// asks them whether a search for groups to correct could find any.
	latchedIn [isa.MemorySize]uint8
	slidUntil [blocks]int32
}

func (w *wheel) reset(short bool) {
	*w = wheel{}
	for op := isa.Live; op.Known() && !short; op++ {
		w.quickLanes[op] = uint16(op.Cycles()*laneCount + laneOf(op))
	}
}

func laneOf(op isa.Opcode) int {
	switch op {
	case sliding:
		return slideLane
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
	pc := g.pc & addressMask
	if op := isa.Opcode(m.bytes[pc]); op.Known() {
		g.pc, g.op = pc, op
		m.schedule(i, g, cycle+op.Cycles()-1, laneOf(op))
		m.latchedIn[pc] = uint8(cycle)
		if m.Short {
			m.decode(&g.held, g, m.window(int(pc)))
		}
	} else {
		block, offset := pc/blockSize, pc%blockSize
		length := min(uint16(bits.TrailingZeros64(m.opcodes[block]>>offset)), blockSize-offset)
		due := cycle + int(length) - 1
		g.pc, g.op = pc+length, sliding
		m.schedule(i, g, due, slideLane)
		m.slidUntil[block] = max(m.slidUntil[block], int32(due))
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

func (m *Machine) endSlides(i index) {
	for i != 0 {
		g := &m.groups[i]
		next := g.next
		if !m.latchOpcode(i, g, g.pc) {
			m.latch(i, m.cycle+1)
		}
		i = next
	}
}

// latchAgain corrects the groups that latched op at pc for this cycle, although
// their turn comes after that of a writer who has just changed it.
func (m *Machine) latchAgain(pc int, op isa.Opcode, writer uint32) {
	due, lane := m.cycle+op.Cycles()-1, laneOf(op)
	for i := take(m.list(due, lane)); i != 0; {
		g := &m.groups[i]
		next := g.next
		if int(g.pc) == pc && g.op == op && g.rank < writer {
			m.latch(i, m.cycle)
		} else {
			m.schedule(i, g, due, lane)
		}
		i = next
	}
}

// stopSlides corrects the groups that were to slide over an address where a
// writer has just put an opcode.
func (m *Machine) stopSlides(address int, writer uint32) {
	block := address / blockSize
	for due, last := m.cycle, int(m.slidUntil[block]); due <= last; due++ {
		for i := take(m.list(due, slideLane)); i != 0; {
			g := &m.groups[i]
			next, end := g.next, int(g.pc)-1
			inPath := end >= address && end/blockSize == block
			switch arrival := due - (end - address); {
			case inPath && arrival > m.cycle:
				g.pc = uint16(address)
				m.schedule(i, g, arrival-1, slideLane)
			case inPath && arrival == m.cycle && g.rank < writer:
				g.pc = uint16(address)
				m.latch(i, m.cycle)
			default:
				m.schedule(i, g, due, slideLane)
			}
			i = next
		}
	}
}
