package tuned

import "github.com/evolve/evolve/sim/vm42/isa"

// runStores executes a lane of stores. Mostly they all write what is there
// already, and then their order does not matter.
func (m *Machine) runStores(first index) {
	if m.anyAlters(first) {
		m.storeInTurn(first)
		return
	}
	for i := first; i != 0; {
		g := &m.groups[i]
		next, in := g.next, m.cached(g)
		if in == nil {
			in = m.fetch(g)
		}
		g.finishStore(in)
		if !m.latchOpcode(i, g, g.pc) {
			m.latch(i, m.cycle+1)
		}
		i = next
	}
}

func (m *Machine) anyAlters(i index) bool {
	for i != 0 {
		g := &m.groups[i]
		in := m.cached(g)
		if in == nil {
			in = m.fetch(g)
		}
		if in.op == isa.St && m.word(int(in.b)) != *g.register(in.a) ||
			in.op == isa.Sti && m.word(m.indexed(g, in)) != *g.register(in.a) {
			return true
		}
		i = g.next
	}
	return false
}

// indexed is the address that a sti writes.
func (m *Machine) indexed(g *group, in *decoded) int {
	offset := m.value(g, in.kinds[1], in.b) + m.value(g, in.cKind, int32(in.c))
	return int(int32(g.pc)+offset%isa.IndexMod) & addressMask
}

// finishStore does all that a store does to its own process.
func (g *group) finishStore(in *decoded) {
	if in.op == move {
		*g.register(in.b) = *g.register(in.a)
	}
	g.pc += uint16(in.size)
}

func (m *Machine) storeInTurn(first index) {
	firstParted := index(len(m.groups))
	turns := m.inTurn(first)
	for _, i := range turns {
		m.store(i)
	}
	for _, i := range turns {
		if g := &m.groups[i]; !m.latchOpcode(i, g, g.pc) {
			m.latch(i, m.cycle+1)
		}
	}
	for i := firstParted; int(i) < len(m.groups); i++ {
		m.latch(i, m.cycle+1)
	}
}

// store executes for a group's members, the newest first. Once one of them
// would leave memory as it is, so would all that follow.
func (m *Machine) store(i index) {
	g := &m.groups[i]
	in := m.cached(g)
	if in == nil {
		in = m.fetch(g)
	}
	for done := uint32(1); in.op == isa.St || in.op == isa.Sti; done++ {
		address, size := int(in.b), in.size
		if in.op == isa.Sti {
			address = m.indexed(g, in)
		}
		if m.word(address) == *g.register(in.a) {
			break
		}
		m.write(address, *g.register(in.a), g.rank+g.count-done)
		if done == g.count {
			break
		}
		if in = m.fetch(g); in.size != size || in.op == move {
			// The store has rewritten itself, so those who are done part from the rest.
			g.count -= done
			parted := group{rank: g.rank + g.count, count: done, state: g.state}
			parted.pc += uint16(size)
			m.groups, m.split = append(m.groups, parted), true
			g, done = &m.groups[i], 0
		}
	}
	g.finishStore(in)
}
