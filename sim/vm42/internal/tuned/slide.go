package tuned

import (
	"iter"
	"math/bits"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// sliding is the op of a group that is crossing bytes that are no opcodes, as far
// as the end of their block at most. Its pc is already where the slide ends, not
// yet wrapped, and it is due in the cycle in which it crosses the last byte.
const sliding isa.Opcode = 0

// slideCycles is more than the longest slide.
const slideCycles = 2 * blockSize

// slides is a wheel of its own, with a list for each block, so that a store
// looks only at the groups that are sliding near it.
type slides struct {
	first [slideCycles][blocks]index
	// ending has a bit for each list in first that may not be empty.
	ending [slideCycles]uint64
	// slidUntil is the last cycle of any slide in each block.
	slidUntil [blocks]int32
}

func (s *slides) reset() {
	for cycle := range slideCycles {
		for block := range s.takeBlocks(cycle) {
			take(s.sliders(cycle, block))
		}
	}
	clear(s.slidUntil[:])
}

func (s *slides) sliders(due, block int) *index {
	return &s.first[due&(slideCycles-1)][block&(blocks-1)]
}

func (s *slides) slidesEnd(cycle int) bool { return s.ending[cycle&(slideCycles-1)] != 0 }

// takeBlocks gives the blocks in which slides end in a cycle. The caller must
// empty their lists.
func (s *slides) takeBlocks(cycle int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ending := &s.ending[cycle&(slideCycles-1)]; *ending != 0; *ending &= *ending - 1 {
			if !yield(bits.TrailingZeros64(*ending)) {
				return
			}
		}
	}
}

func (s *slides) scheduleSlide(i index, g *group, due int) {
	block := int(g.pc-1) / blockSize & (blocks - 1)
	first := s.sliders(due, block)
	g.next, *first = *first, i
	s.ending[due&(slideCycles-1)] |= 1 << block
	s.slidUntil[block] = max(s.slidUntil[block], int32(due))
}

func (m *Machine) startSlide(i index, g *group, cycle int) {
	block, offset := g.pc/blockSize, g.pc%blockSize
	length := min(uint16(bits.TrailingZeros64(m.opcodes[block]>>offset)), blockSize-offset)
	g.pc, g.op = g.pc+length, sliding
	m.scheduleSlide(i, g, cycle+int(length)-1)
}

func (m *Machine) endSlides() {
	for block := range m.takeBlocks(m.cycle) {
		for i := take(m.sliders(m.cycle, block)); i != 0; {
			g := &m.groups[i]
			next := g.next
			m.Work += stepWork
			if !m.latchOpcode(i, g, g.pc) {
				m.latch(i, m.cycle+1)
			}
			i = next
		}
	}
}

// stopSlides corrects the groups that were to slide over an address where a
// writer has just put an opcode.
func (m *Machine) stopSlides(address int, writer uint32) {
	block := address / blockSize
	for due, last := m.cycle, int(m.slidUntil[block]); due <= last; due++ {
		for i := take(m.sliders(due, block)); i != 0; {
			g := &m.groups[i]
			next, end := g.next, int(g.pc)-1
			m.Work += visitWork
			switch arrival := due - (end - address); {
			case end >= address && arrival > m.cycle:
				g.pc = uint16(address)
				m.scheduleSlide(i, g, arrival-1)
			case end >= address && arrival == m.cycle:
				before, after := m.splitAt(i, writer)
				if before != 0 {
					m.scheduleSlide(before, &m.groups[before], due)
				}
				if after != 0 {
					m.groups[after].pc = uint16(address)
					m.latch(after, m.cycle)
				}
			default:
				m.scheduleSlide(i, g, due)
			}
			i = next
		}
	}
}
