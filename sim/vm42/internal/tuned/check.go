package tuned

import (
	"cmp"
	"math/bits"
	"slices"
)

// cull is a check: it removes the groups that have not lived, joins the
// survivors that are equal, and schedules them afresh.
func (m *Machine) cull() {
	m.Work += checkWork + checkWorkPerGroup*int64(len(m.groups))
	m.unschedule()
	hashBits := bits.Len(uint(2 * len(m.groups)))
	m.byHash = slices.Grow(m.byHash[:0], 1<<hashBits)[:1<<hashBits]
	clear(m.byHash)
	all := m.groups
	m.groups = all[:1]
	for i := 1; i < len(all); i++ {
		g := &all[i]
		if !g.lived || m.CycleToDie <= 0 {
			m.Died(g.seat, g.count)
			continue
		}
		g.lived = false
		if equal := m.findEqual(&g.state, hashBits); *equal != 0 {
			m.join(&m.groups[*equal].members, g.members)
		} else {
			*equal = m.addGroup(&g.state, g.members)
			m.reschedule(*equal)
		}
	}
	if len(m.spans) > 2*m.spansKept || m.nextRank > 1<<30 {
		m.rankAfresh()
	}
}

// findEqual gives the entry of byHash that has the group in a state, or else
// the empty one where that belongs.
func (m *Machine) findEqual(s *state, hashBits int) *index {
	const mixer = 0x9E3779B97F4A7C15
	hash := uint64(s.pc)<<32 | uint64(s.due)
	for n := 0; n < len(s.registers); n += 2 {
		hash = bits.RotateLeft64(hash*mixer, 29) ^ (uint64(uint32(s.registers[n]))<<32 | uint64(uint32(s.registers[n+1])))
	}
	for at := int(hash * mixer >> (64 - hashBits)); ; at++ {
		if entry := &m.byHash[at&(len(m.byHash)-1)]; *entry == 0 || m.groups[*entry].state == *s {
			return entry
		}
	}
}

// unschedule takes every group off its list, and notes when it was due.
func (m *Machine) unschedule() {
	left := len(m.groups) - 1
	note := func(list *index, due int) {
		for i := take(list); i != 0; i = m.groups[i].next {
			m.groups[i].due = int32(due)
			left--
		}
	}
	for due := m.cycle + 1; left > 0; due++ {
		for lane := range forkLane + 1 {
			note(m.list(due, lane), due)
		}
		for block := range m.takeBlocks(due) {
			note(m.sliders(due, block), due)
		}
	}
}

func (m *Machine) reschedule(i index) {
	if g := &m.groups[i]; g.op == sliding {
		m.scheduleSlide(i, g, int(g.due))
	} else {
		m.schedule(i, g, int(g.due), laneOf(g.op))
	}
}

// rankAfresh drops the spans of the dead, and joins those that are then neighbours in one group.
func (m *Machine) rankAfresh() {
	all := m.spans[1:]
	m.Work += visitWork * int64(len(all))
	for i := range all {
		all[i].group = 0
	}
	for i := index(1); int(i) < len(m.groups); i++ {
		for s := m.groups[i].first; s != 0; s = m.spans[s].next {
			m.spans[s].group = i
		}
		m.groups[i].members = members{}
	}
	if m.unsorted {
		slices.SortFunc(all, func(a, b span) int { return cmp.Compare(a.rank, b.rank) })
	}
	m.ranks.reset()
	for _, s := range all {
		if s.group != 0 {
			m.addNewest(&m.groups[s.group].members, s.count)
		}
	}
	m.spansKept = len(m.spans)
}
