package redcode

// An operand is what an addressing mode found.
type operand struct {
	via     int       // the cell that its number points to
	address int       // the cell that it reads: via, unless it is indirect
	target  int       // the cell that it writes: address, unless there are limits
	fields  [2]uint16 // the numbers at address, when it was evaluated
}

// The two fields of a cell, as indexes.
const (
	fieldA = iota
	fieldB
)

// evaluate follows an operand of in, the instruction as it was fetched. What it
// finds is a copy, which later decrements and increments do not change.
func (m *machine) evaluate(found *operand, in Instruction, mode Mode, number uint16) {
	if mode == Immediate {
		if !m.rules.keepsFetchedImmediate() {
			in = m.core[m.pc]
		}
		*found = operand{via: m.pc, address: m.pc, target: m.pc, fields: [2]uint16{in.A, in.B}}
		return
	}
	decrements := mode == PredecrementA || mode == PredecrementB
	increments := mode == PostincrementA || mode == PostincrementB
	read := m.fold(m.wrap(m.pc+int(number)), m.rules.ReadLimit)
	write := m.fold(m.wrap(m.pc+int(number)), m.rules.WriteLimit)
	if decrements || increments {
		read = write // a pointer that changes must be within the write limit
	}
	via, pointer := read, fieldB
	if mode >= IndirectA {
		pointer = fieldA
	}
	if decrements {
		m.decrement(via, pointer)
	}
	if mode != Direct {
		onward := int(*m.field(via, pointer))
		read = m.fold(m.wrap(read+onward), m.rules.ReadLimit)
		write = m.fold(m.wrap(write+onward), m.rules.WriteLimit)
	}
	found.via, found.address, found.target = via, read, write
	found.fields = [2]uint16{m.core[read].A, m.core[read].B}
	if increments {
		m.write(via, pointer, m.wrap(int(*m.field(via, pointer))+1))
	}
}

// keepsFetchedImmediate says that an immediate B-operand does not see what the
// A-operand did to the instruction's own numbers. pMARS 0.9.5 lets it.
func (r *Rules) keepsFetchedImmediate() bool { return r.PMARS == "0.9.2" }

// fold brings an address into the window of that many cells around the instruction.
func (m *machine) fold(address, limit int) int {
	if limit == 0 {
		return address
	}
	distance := (address + len(m.core) - m.pc) % limit
	if distance > limit/2 {
		distance += len(m.core) - limit
	}
	return m.wrap(m.pc + distance)
}
