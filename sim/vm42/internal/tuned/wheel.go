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
)

type lanes [4]index

func (l *lanes) take(lane uint8) index {
	first := l[lane]
	l[lane] = 0
	return first
}

// wheelSize is more than the cycles of the slowest instruction.
const wheelSize = 1024

type wheel struct {
	slots [wheelSize]lanes
	// latchedIn has the low byte of the last cycle in which each address was
	// latched, and slidUntil the last cycle of any slide in each block. A store
	// asks them whether a search for groups to correct could find any.
	latchedIn [isa.MemorySize]uint8
	slidUntil [blocks]int32
}

// timings has an entry for every byte, so that looking one up checks no bounds.
var timings = func() (table [256]struct {
	wait uint16 // from the latch to the execution
	lane uint8
},
) {
	for op := isa.Live; op.Known(); op++ {
		table[op].wait = uint16(op.Cycles() - 1)
	}
	table[sliding].lane = slideLane
	table[isa.St].lane, table[isa.Sti].lane = storeLane, storeLane
	table[isa.Fork].lane, table[isa.Lfork].lane = forkLane, forkLane
	return table
}()

func (w *wheel) slot(cycle int) *lanes { return &w.slots[cycle&(wheelSize-1)] }

func (w *wheel) schedule(i index, g *group) {
	first := &w.slot(int(g.due))[timings[g.op].lane&3]
	g.next, *first = *first, i
}

// latch starts a group on what its pc will hold in a cycle, unless a store
// changes that first.
func (m *Machine) latch(i index, cycle int) {
	g := &m.groups[i]
	pc := g.pc & addressMask
	if op := isa.Opcode(m.bytes[pc]); op.Known() {
		g.pc, g.op, g.due = pc, op, int32(cycle)+int32(timings[op].wait)
		m.latchedIn[pc] = uint8(cycle)
		if m.Short {
			g.held = m.decode(op, m.window(int(pc)))
		}
	} else {
		block, offset := pc/blockSize, pc%blockSize
		length := min(uint16(bits.TrailingZeros64(m.opcodes[block]>>offset)), blockSize-offset)
		g.pc, g.op, g.due = pc+length, sliding, int32(cycle)+int32(length)-1
		m.slidUntil[block] = max(m.slidUntil[block], g.due)
	}
	m.schedule(i, g)
}

func (m *Machine) endSlides(i index) {
	for i != 0 {
		next := m.groups[i].next
		m.latch(i, m.cycle+1)
		i = next
	}
}

// latchAgain corrects the groups that latched op at pc for this cycle, although
// their turn comes after that of a writer who has just changed it.
func (m *Machine) latchAgain(pc int, op isa.Opcode, writer uint32) {
	timing := timings[op]
	for i := m.slot(m.cycle + int(timing.wait)).take(timing.lane); i != 0; {
		g := &m.groups[i]
		next := g.next
		if int(g.pc) == pc && g.op == op && g.rank < writer {
			m.latch(i, m.cycle)
		} else {
			m.schedule(i, g)
		}
		i = next
	}
}

// stopSlides corrects the groups that were to slide over an address where a
// writer has just put an opcode.
func (m *Machine) stopSlides(address int, writer uint32) {
	block := address / blockSize
	for due, last := m.cycle, int(m.slidUntil[block]); due <= last; due++ {
		for i := m.slot(due).take(slideLane); i != 0; {
			g := &m.groups[i]
			next, end := g.next, int(g.pc)-1
			inPath := end >= address && end/blockSize == block
			switch arrival := due - (end - address); {
			case inPath && arrival > m.cycle:
				g.pc, g.due = uint16(address), int32(arrival-1)
				m.schedule(i, g)
			case inPath && arrival == m.cycle && g.rank < writer:
				g.pc = uint16(address)
				m.latch(i, m.cycle)
			default:
				m.schedule(i, g)
			}
			i = next
		}
	}
}
