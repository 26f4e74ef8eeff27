package tuned

import (
	"slices"

	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func (g *group) register(n int32) *int32 { return &g.registers[n&(isa.Registers-1)] }

func (g *group) setWithCarry(n, value int32) { *g.register(n), g.carry = value, value == 0 }

func (m *Machine) value(g *group, kind isa.Kind, argument int32) int32 {
	switch kind {
	case isa.Register:
		return *g.register(argument)
	case isa.Indirect:
		return m.read(g, argument)
	}
	return argument
}

// runOthers executes a lane of instructions that neither store nor fork.
func (m *Machine) runOthers(i index) {
	for i != 0 {
		g := &m.groups[i]
		next, in := g.next, m.fetch(g)
		step := uint16(in.size)
		switch in.op {
		case isa.Live:
			g.lived = true
			m.Live(int(in.a), g.count, referee.At(m.cycle, g.rank))
		case isa.Zjmp:
			if g.carry {
				step = uint16(in.a)
			}
		case isa.Ld:
			g.setWithCarry(in.b, m.value(g, in.kinds[0], in.a))
		case skip, isa.Aff:
		default:
			m.compute(g, in)
		}
		g.pc += step
		m.latch(i, m.cycle+1)
		i = next
	}
}

func (m *Machine) compute(g *group, in *decoded) {
	a := m.value(g, in.kinds[0], in.a)
	if in.op == isa.Lld {
		if in.kinds[0] == isa.Indirect {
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
		*g.register(c) = m.read(g, (a+b)%isa.IndexMod)
	case isa.Lldi:
		g.setWithCarry(c, m.read(g, a+b))
	}
}

// inTurn lists a lane's groups in the order of their turns. The low half of
// each entry is an index.
func (m *Machine) inTurn(i index) []uint64 {
	m.turns = m.turns[:0]
	for ; i != 0; i = m.groups[i].next {
		m.turns = append(m.turns, uint64(^m.groups[i].rank)<<32|uint64(i))
	}
	if len(m.turns) > 1 {
		slices.Sort(m.turns)
	}
	return m.turns
}

func (m *Machine) runForks(first index) {
	firstChild := index(len(m.groups))
	for _, turn := range m.inTurn(first) {
		parent := &m.groups[index(turn)]
		in, child := m.fetch(parent), parent.state
		child.pc = (child.pc + uint16(in.a)) & addressMask
		parent.pc += uint16(in.size)
		m.Born(parent.seat, parent.count)
		m.addOrJoin(&child, parent.count, firstChild)
		m.latch(index(turn), m.cycle+1)
	}
	for child := firstChild; int(child) < len(m.groups); child++ {
		m.latch(child, m.cycle+1)
	}
}
