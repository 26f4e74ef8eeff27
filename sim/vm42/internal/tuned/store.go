package tuned

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// A plannedWrite is a store that would alter memory as the cycle found it.
type plannedWrite struct {
	writer  uint32 // the newest member of its group
	address int
	value   int32
}

// A storeEffect is all that a store does to its own process: it moves on, and
// copies a register, mostly onto itself.
type storeEffect struct{ size, from, to uint8 }

func effectOf(in *decoded) storeEffect {
	if in.op == move {
		return storeEffect{in.size, uint8(in.a), uint8(in.b)}
	}
	return storeEffect{size: in.size}
}

func (g *group) finishStore(effect storeEffect) {
	*g.register(int32(effect.to)) = *g.register(int32(effect.from))
	g.pc += uint16(effect.size)
}

// runStores executes a lane of stores. Mostly they write what is there already,
// or at least do not disturb each other, and then each group acts as one.
func (m *Machine) runStores(first index) {
	m.planWrites(first)
	if len(m.planned) > 0 {
		if !m.storesAgree(first) {
			m.storeInTurn(first)
			return
		}
		m.writePlanned()
	}
	for i := first; i != 0; {
		g := &m.groups[i]
		next := g.next
		g.finishStore(g.effect)
		if !m.latchOpcode(i, g, g.pc) {
			m.latch(i, m.cycle+1)
		}
		i = next
	}
}

func (m *Machine) planWrites(i index) {
	m.planned = m.planned[:0]
	for i != 0 {
		g := &m.groups[i]
		in := m.cached(g)
		if in == nil {
			in = m.fetch(g)
		}
		g.effect, g.target = effectOf(in), noTarget
		if in.op == isa.St || in.op == isa.Sti {
			address, value := m.target(g, in), *g.register(in.a)
			g.target, g.value = int16(address), value
			if m.word(address) != value {
				m.planned = append(m.planned, plannedWrite{g.newest, address, value})
			}
		}
		m.Work += storeWork
		i = g.next
	}
}

const noTarget = -1

// target is the address that a st or a sti writes. Stores take turns, so they
// read memory as it is.
func (m *Machine) target(g *group, in *decoded) int {
	if in.op == isa.St {
		return int(in.b)
	}
	return m.indexed(g, in)
}

func (m *Machine) indexed(g *group, in *decoded) int {
	base, offset := in.b, int32(in.c)
	switch in.kinds[1] {
	case isa.Register:
		base = *g.register(base)
	case isa.Indirect:
		base = m.word(int(base))
	}
	if in.cKind == isa.Register {
		offset = *g.register(offset)
	}
	return int(int32(g.pc)+(base+offset)%isa.IndexMod) & addressMask
}

// storesAgree says that no planned write changes what a store of the lane reads,
// and that no two stores give one byte different values. It tries them on a copy.
func (m *Machine) storesAgree(i index) bool {
	for _, w := range m.planned {
		m.trial.setWord(w.address, w.value)
	}
	agree := true
	for i != 0 && agree {
		g := &m.groups[i]
		// The opcode is latched, and a store of 8 bytes or more has no effect.
		after := (g.pc + 1) & addressMask
		changed := binary.LittleEndian.Uint64(m.trial[after:]) ^ binary.LittleEndian.Uint64(m.bytes[after:])
		agree = bits.TrailingZeros64(changed)/8 >= int(min(g.effect.size, 8))-1
		if g.target != noTarget {
			agree = agree && m.trial.word(int(g.target)) == g.value
			if g.op == isa.Sti && agree {
				in := m.fetch(g)
				agree = in.kinds[1] != isa.Indirect || m.trial.word(int(in.b)) == m.word(int(in.b))
			}
		}
		i = g.next
	}
	if !agree {
		for _, w := range m.planned {
			m.trial.setWord(w.address, m.word(w.address))
		}
	}
	return agree
}

func (m *Machine) writePlanned() {
	if len(m.planned) > 1 {
		slices.SortFunc(m.planned, func(a, b plannedWrite) int { return cmp.Compare(b.writer, a.writer) })
	}
	for _, w := range m.planned {
		if m.word(w.address) != w.value {
			m.write(w.address, w.value, w.writer)
		}
	}
}

// storeInTurn executes a lane a span at a time. Each group gets its members
// back as they execute, and parts with them whenever the store's effect changes.
func (m *Machine) storeInTurn(first index) {
	turns := m.inTurn(first)
	for i := first; i != 0; i = m.groups[i].next {
		m.groups[i].members = members{}
	}
	for _, s := range turns {
		m.store(s)
	}
	for i := first; i != 0; {
		g := &m.groups[i]
		next := g.next
		g.finishStore(g.effect)
		m.latch(i, m.cycle+1)
		i = next
	}
}

// store executes for a span's processes, the newest first. Once one of them
// would leave memory as it is, so would all that follow.
func (m *Machine) store(s index) {
	i, rank := m.spans[s].group, m.spans[s].rank
	for left := m.spans[s].count; left > 0; left-- {
		m.Work += storeWork
		g := &m.groups[i] // anew each time, since a write may move the groups
		in := m.cached(g)
		if in == nil {
			in = m.fetch(g)
		}
		if effect := effectOf(in); effect != g.effect {
			if done := m.spans[s].count - left; done > 0 {
				m.attach(&g.members, m.addSpan(rank+left, done))
				m.spans[s].count, m.unsorted = left, true
			}
			g = m.partWithDone(i)
			g.effect = effect
		}
		if in.op != isa.St && in.op != isa.Sti {
			break
		}
		address, value := m.target(g, in), *g.register(in.a)
		if m.word(address) == value {
			break
		}
		m.write(address, value, rank+left-1)
	}
	m.attach(&m.groups[i].members, s)
}

// partWithDone moves a group's members so far to a new group, next to it in its lane.
func (m *Machine) partWithDone(i index) *group {
	if g := &m.groups[i]; g.count > 0 {
		done := m.addGroup(&g.state, g.members)
		g = &m.groups[i]
		m.groups[done].effect, m.groups[done].next = g.effect, g.next
		g.members, g.next = members{}, done
	}
	return &m.groups[i]
}
