package tuned

import "github.com/evolve/evolve/sim/vm42/isa"

// An effect is what a st or sti would do.
type effect struct {
	step   uint8
	target target
	where  uint16 // an address or a register
	value  int32
}

type target uint8

const (
	toNothing target = iota
	toRegister
	toMemory
)

func (m *Machine) plan(g *group) effect {
	in := m.fetch(g)
	value, offset := *g.register(in.a), in.b
	switch {
	case in.op == skip:
		return effect{step: in.size}
	case in.op == isa.Sti:
		offset = (m.value(g, in.kinds[1], in.b) + m.value(g, in.cKind, int32(in.c))) % isa.IndexMod
	case in.kinds[1] == isa.Register:
		return effect{in.size, toRegister, uint16(in.b), value}
	}
	return effect{in.size, toMemory, (g.pc + uint16(offset)) & addressMask, value}
}

func (m *Machine) alters(e effect) bool {
	return e.target == toMemory && m.word(int(e.where)) != e.value
}

// finish applies the part of an effect that is the group's own.
func (g *group) finish(e effect) {
	if e.target == toRegister {
		*g.register(int32(e.where)) = e.value
	}
	g.pc += uint16(e.step)
}

// runStores executes a lane of stores, in the order of their turns.
func (m *Machine) runStores(first index) {
	firstSplit := index(len(m.groups))
	turns := m.inTurn(first)
	for _, turn := range turns {
		m.store(index(turn))
	}
	for _, turn := range turns {
		m.latch(index(turn), m.cycle+1)
	}
	for i := firstSplit; int(i) < len(m.groups); i++ {
		m.latch(i, m.cycle+1)
	}
}

// store executes for a group's members, the newest first. Once one of them
// would leave memory as it is, so would all that follow.
func (m *Machine) store(i index) {
	g := &m.groups[i]
	e := m.plan(g)
	for done := uint32(1); m.alters(e); done++ {
		m.write(int(e.where), e.value, g.rank+g.count-done)
		if done == g.count {
			break
		}
		following := m.plan(g)
		if following.step != e.step || following.target == toRegister {
			// The store has rewritten itself, so those who are done part from the rest.
			g.count -= done
			parted := group{rank: g.rank + g.count, count: done, state: g.state}
			parted.finish(e)
			m.groups, m.split = append(m.groups, parted), true
			g, done = &m.groups[i], 0
		}
		e = following
	}
	g.finish(e)
}
