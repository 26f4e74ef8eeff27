package tuned

import (
	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func (g *group) register(n int32) *int32 { return &g.registers[n&(isa.Registers-1)] }

func (g *group) setWithCarry(n, value int32) { *g.register(n), g.carry = value, value == 0 }

func (m *Machine) value(g *group, kind isa.Kind, argument int32) int32 {
	if kind == isa.Register {
		return g.registers[argument&15]
	}
	if kind == isa.Direct {
		return argument
	}
	return m.read(g, argument)
}

// runOthers executes a lane of instructions that neither store nor fork.
func (m *Machine) runOthers(i index) {
	for i != 0 {
		g := &m.groups[i]
		next, in := g.next, m.cached(g)
		if in == nil {
			in = m.fetch(g)
		}
		pc := g.pc + uint16(in.size)
		m.Work += stepWork
		switch {
		case in.op == isa.Zjmp:
			if g.carry {
				pc = uint16(in.a)
			}
		case in.op == isa.Live:
			g.lived = true
			m.Live(int(in.a), g.count, referee.At(m.cycle, g.oldest))
		case in.op != skip:
			m.compute(g, in)
		}
		if !m.latchOpcode(i, g, pc) {
			m.latch(i, m.cycle+1)
		}
		i = next
	}
}

func (m *Machine) compute(g *group, in *decoded) {
	a := m.value(g, in.kinds[0], in.a)
	if in.op == isa.Ld || in.op == isa.Lld {
		if in.op == isa.Lld && in.kinds[0] == isa.Indirect {
			a >>= 16
		}
		g.setWithCarry(in.b, a)
		return
	}
	b, c := m.value(g, in.kinds[1], in.b), int32(in.c)
	switch in.op {
	case isa.Add:
		g.setWithCarry(c, a+b)
	case isa.Sub:
		g.setWithCarry(c, a-b)
	case isa.And:
		g.setWithCarry(c, a&b)
	case isa.Or:
		g.setWithCarry(c, a|b)
	case isa.Xor:
		g.setWithCarry(c, a^b)
	case isa.Ldi:
		*g.register(c) = m.read(g, int32(g.pc)+(a+b)%isa.IndexMod)
	case isa.Lldi:
		g.setWithCarry(c, m.read(g, int32(g.pc)+a+b))
	}
}

// runForks executes a lane of forks. Each group's children are one new group.
func (m *Machine) runForks(lane index) {
	parents := index(0)
	for lane != 0 {
		i, parent := lane, &m.groups[lane]
		in, child := m.fetch(parent), parent.state
		child.pc = uint16(in.a)
		parent.pc += uint16(in.size)
		m.Born(parent.seat, parent.count)
		m.Work += forkWork
		lane, parent.next, parents = parent.next, parents, i
		parent.value = int32(len(m.groups)) // where its children are
		m.addGroup(&child, members{})
		lane = m.addParted(lane)
	}
	childrenOf := func(parent index) *members { return &m.groups[m.groups[parent].value].members }
	if only := &m.groups[parents]; only.next == 0 {
		m.addNewest(childrenOf(parents), only.count)
	} else {
		for _, s := range m.inTurn(parents) {
			m.addNewest(childrenOf(m.spans[s].group), m.spans[s].count)
		}
	}
	for i := parents; i != 0; {
		parent := &m.groups[i]
		next := parent.next
		m.latch(i, m.cycle+1)
		m.latch(index(parent.value), m.cycle+1)
		i = next
	}
}
