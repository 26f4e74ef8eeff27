package koth

// A machine is the plain interpreter: the statement of the rules, and the
// oracle for the tuned path.
type machine struct {
	core   []Instruction
	origin [2]int // where each side was loaded
	pc     [2]int
}

// An effect is what one turn did to the core.
type effect struct {
	died  bool
	wrote int // an address, or nowhere
}

const nowhere = -1

func newMachine(coreSize int) *machine {
	return &machine{core: make([]Instruction, coreSize)}
}

func (m *machine) load(side int, warrior *Warrior, origin int) {
	copy(m.core[origin:], warrior.instructions)
	m.origin[side], m.pc[side] = origin, origin
}

func (m *machine) wrap(address int) int { return address & (len(m.core) - 1) }

// operands gives the addresses that a side's next instruction names.
func (m *machine) operands(side int) (a, b int) {
	in := m.core[m.pc[side]]
	a, b = m.direct(side, in.AMode, in.A), m.direct(side, in.BMode, in.B)
	if in.AMode == Indirect {
		a = m.wrap(a + int(m.core[a].A))
	}
	if in.BMode == Indirect {
		b = m.wrap(b + int(m.core[b].B))
	}
	return a, b
}

// direct is the address that a field names before any indirection.
func (m *machine) direct(side int, mode Mode, field int32) int {
	if mode == Immediate {
		return m.wrap(m.origin[side] + int(field))
	}
	return m.wrap(m.pc[side] + int(field))
}

// turn runs a side's next instruction.
func (m *machine) turn(side int) effect {
	a, b := m.operands(side)
	source, target := m.core[a], &m.core[b]
	next, wrote := m.pc[side]+1, nowhere
	switch m.core[m.pc[side]].Op {
	case DAT:
		return effect{died: true, wrote: nowhere}
	case MOV:
		*target, wrote = source, b
	case ADD:
		target.A, target.B, wrote = target.A+source.A, target.B+source.B, b
	case SUB:
		target.A, target.B, wrote = target.A-source.A, target.B-source.B, b
	case JMP:
		next = a
	case JMZ:
		if target.A == 0 && target.B == 0 {
			next = a
		}
	case CMP:
		if source.A != target.A || source.B != target.B {
			next++
		}
	}
	m.pc[side] = m.wrap(next)
	return effect{wrote: wrote}
}
