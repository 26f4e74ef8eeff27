package redcode

import "github.com/evolve/evolve/sim"

// A machine is the plain interpreter: the readable statement of the rules, and
// the oracle for the kernel. Side 0 is a pair's first warrior.
type machine struct {
	rules  Rules
	core   []Instruction
	owners []uint8 // for each cell, 1 + the side that last wrote to it, or 0
	queues [2]queue
	pspace *pspace
	first  int   // the side that moves first in each cycle
	cycle  int   // how many have been played
	turns  int64 // likewise

	// The turn in progress, or the last one.
	side int
	a, b operand
}

// An operand is what an addressing mode found.
type operand struct {
	via     int       // the cell that its number points to
	address int       // the cell that it ends at: via, unless it is indirect
	fields  [2]uint16 // the numbers there, when it was evaluated
}

// The two fields of a cell, as indexes.
const (
	fieldA = iota
	fieldB
)

func newMachine(rules Rules, memory *pspace) *machine {
	return &machine{
		rules:  rules,
		core:   make([]Instruction, rules.CoreSize),
		owners: make([]uint8, rules.CoreSize),
		queues: [2]queue{newQueue(rules.Processes), newQueue(rules.Processes)},
		pspace: memory,
	}
}

// begin sets up a battle. P-space stays as the last one left it.
func (m *machine) begin(a, b *Warrior, start int) {
	m.empty()
	m.load(0, a, 0)
	m.load(1, b, m.rules.offset(start))
	m.first = start % 2
}

func (m *machine) empty() {
	clear(m.core)
	clear(m.owners)
	m.queues[0].empty()
	m.queues[1].empty()
	m.cycle, m.turns = 0, 0
}

func (m *machine) load(side int, warrior *Warrior, offset int) {
	for line, in := range warrior.instructions {
		m.core[offset+line] = in
		m.owners[offset+line] = uint8(1 + side)
	}
	m.queues[side].push(m.wrap(offset + warrior.start))
}

// playCycle gives each side a turn, unless the first one dies in its own.
func (m *machine) playCycle() {
	m.cycle++
	m.playTurn(m.first)
	if m.queues[m.first].count > 0 {
		m.playTurn(1 - m.first)
	}
}

func (m *machine) over() bool {
	return m.cycle == m.rules.Cycles || m.outcome() != sim.Tie
}

func (m *machine) result() sim.Result {
	return sim.Result{Outcome: m.outcome(), Work: m.rules.work(m.turns)}
}

func (m *machine) outcome() sim.Outcome {
	switch {
	case m.queues[0].count == 0:
		return sim.Loss
	case m.queues[1].count == 0:
		return sim.Win
	}
	return sim.Tie
}

// playTurn runs one instruction: that of the side's oldest process.
func (m *machine) playTurn(side int) {
	m.side = side
	m.turns++
	pc := m.queues[side].pop()
	in := m.core[pc]
	m.evaluate(&m.a, pc, in, in.AMode, in.A)
	m.evaluate(&m.b, pc, in, in.BMode, in.B)
	m.execute(pc, in.Op, in.Modifier)
}

// evaluate follows an operand of in, which was fetched from pc. What it finds
// is a copy, which later decrements and increments do not change.
func (m *machine) evaluate(found *operand, pc int, in Instruction, mode Mode, number uint16) {
	if mode == Immediate {
		found.via, found.address, found.fields = pc, pc, [2]uint16{in.A, in.B}
		return
	}
	via, pointer := m.wrap(pc+int(number)), fieldB
	if mode >= IndirectA {
		pointer = fieldA
	}
	if mode == PredecrementA || mode == PredecrementB {
		m.decrement(via, pointer)
	}
	address := via
	if mode != Direct {
		address = m.wrap(via + int(*m.field(via, pointer)))
	}
	found.via, found.address = via, address
	found.fields = [2]uint16{m.core[address].A, m.core[address].B}
	if mode == PostincrementA || mode == PostincrementB {
		m.write(via, pointer, m.wrap(int(*m.field(via, pointer))+1))
	}
}

func (m *machine) field(address, field int) *uint16 {
	if field == fieldA {
		return &m.core[address].A
	}
	return &m.core[address].B
}

func (m *machine) write(address, field, number int) {
	*m.field(address, field) = uint16(number)
	m.owners[address] = uint8(1 + m.side)
}

func (m *machine) decrement(address, field int) {
	m.write(address, field, m.wrap(int(*m.field(address, field))+len(m.core)-1))
}

// wrap reduces a number that is less than twice the core size.
func (m *machine) wrap(number int) int {
	if number >= len(m.core) {
		number -= len(m.core)
	}
	return number
}
