package redcode

// A flow takes a field of the A-operand to a field of the B-operand.
type flow struct{ from, to int }

// flows says what each modifier means. It is never written.
var flows = [Modifiers][]flow{
	ModA:  {{fieldA, fieldA}},
	ModB:  {{fieldB, fieldB}},
	ModAB: {{fieldA, fieldB}},
	ModBA: {{fieldB, fieldA}},
	ModF:  {{fieldA, fieldA}, {fieldB, fieldB}},
	ModX:  {{fieldA, fieldB}, {fieldB, fieldA}},
	ModI:  {{fieldA, fieldA}, {fieldB, fieldB}},
}

// execute does the work of an instruction whose operands have been evaluated,
// and queues whatever its process becomes.
func (m *machine) execute(op Opcode, modifier Modifier) (survives bool) {
	processes := &m.queues[m.side]
	next := m.wrap(m.pc + 1)
	switch op {
	case DAT:
		return false
	case MOV:
		m.move(modifier)
	case ADD, SUB, MUL, DIV, MOD:
		if !m.calculate(op, modifier) {
			return false
		}
	case JMP:
		next = m.a.address
	case JMZ, JMN:
		if m.targetIs(0, modifier) == (op == JMZ) {
			next = m.a.address
		}
	case DJN:
		for _, f := range flows[modifier] {
			m.decrement(m.b.target, f.to)
		}
		if !m.targetIs(1, modifier) {
			next = m.a.address
		}
	case SPL:
		if processes.count+2 <= m.rules.Processes {
			processes.push(next)
			next = m.a.address
		}
	case CMP, SEQ, SNE:
		if m.equal(modifier) == (op != SNE) {
			next = m.wrap(next + 1)
		}
	case SLT:
		if m.less(modifier) {
			next = m.wrap(next + 1)
		}
	case LDP:
		f := pspaceFlow(modifier)
		m.write(m.b.target, f.to, int(*m.pspace.cell(m.side, m.a.fields[f.from])))
	case STP:
		f := pspaceFlow(modifier)
		*m.pspace.cell(m.side, m.b.fields[f.to]) = m.a.fields[f.from]
	}
	processes.push(next)
	return true
}

func (m *machine) move(modifier Modifier) {
	if modifier == ModI {
		m.core[m.b.target] = m.core[m.a.address]
	}
	for _, f := range flows[modifier] {
		m.write(m.b.target, f.to, int(m.a.fields[f.from]))
	}
}

// calculate reports whether the process survives. A division by zero kills it,
// but the other field is still divided.
func (m *machine) calculate(op Opcode, modifier Modifier) (survives bool) {
	survives = true
	for _, f := range flows[modifier] {
		left, right := int(m.b.fields[f.to]), int(m.a.fields[f.from])
		switch {
		case op == ADD:
			m.write(m.b.target, f.to, m.wrap(left+right))
		case op == SUB:
			m.write(m.b.target, f.to, m.wrap(left+len(m.core)-right))
		case op == MUL:
			m.write(m.b.target, f.to, int(uint32(left)*uint32(right)%uint32(len(m.core))))
		case right == 0:
			survives = false
		case op == DIV:
			m.write(m.b.target, f.to, left/right)
		default:
			m.write(m.b.target, f.to, left%right)
		}
	}
	return survives
}

// targetIs reports whether each chosen field of the B-operand held the number.
func (m *machine) targetIs(number uint16, modifier Modifier) bool {
	for _, f := range flows[modifier] {
		if m.b.fields[f.to] != number {
			return false
		}
	}
	return true
}

func (m *machine) equal(modifier Modifier) bool {
	for _, f := range flows[modifier] {
		if m.a.fields[f.from] != m.b.fields[f.to] {
			return false
		}
	}
	return modifier != ModI || m.core[m.a.address].word() == m.core[m.b.address].word()
}

func (m *machine) less(modifier Modifier) bool {
	for _, f := range flows[modifier] {
		if m.a.fields[f.from] >= m.b.fields[f.to] {
			return false
		}
	}
	return true
}

// pspaceFlow treats .F, .X and .I as .B, since a P-space cell holds one number.
func pspaceFlow(modifier Modifier) flow {
	if len(flows[modifier]) > 1 {
		modifier = ModB
	}
	return flows[modifier][0]
}
