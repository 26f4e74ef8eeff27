package redcode

import (
	"context"

	"github.com/evolve/evolve/sim/redcode/internal/kernel"
)

// A machine is the plain interpreter: the readable statement of the rules, and
// the oracle for the kernel. Its sides follow the order of the line-up.
type machine struct {
	rules    Rules
	core     []Instruction
	queues   []queue // for each side
	pspace   *pspace
	observer observer // nil unless the battle is being watched

	first     int   // the side that moves first in each cycle
	alive     int   // how many sides are
	cycle     int   // how many have been begun
	turns     int64 // how many have been played
	turnsLeft int64 // for all sides together

	// The turn in progress, or the last one.
	side, pc int
	a, b     operand
}

// An observer is told what a machine does. It may read the machine, but not change it.
type observer interface {
	// beforeTurn says that a side is about to run the instruction at pc.
	beforeTurn(side, pc int)
	// wrote says that the instruction at pc is changing a cell, by an operand's
	// increment or decrement or by its opcode. It may be told of one cell twice.
	wrote(side, pc, address int)
	// processDied says that the instruction at pc has ended a process. The side
	// is dead if its queue is now empty.
	processDied(side, pc int)
}

// newMachine makes a machine for as many sides as the P-space has.
func newMachine(rules Rules, memory *pspace) *machine {
	m := &machine{rules: rules, core: make([]Instruction, rules.CoreSize), pspace: memory}
	for range memory.sides() {
		m.queues = append(m.queues, newQueue(rules.Processes))
	}
	return m
}

func (m *machine) play(ctx context.Context, lineUp []*Warrior, seatings []seating, endings []ending) error {
	const cyclesPerLook = 1 << 13
	for i := range seatings {
		for m.begin(lineUp, &seatings[i]); !m.over(); m.playCycle() {
			if m.cycle%cyclesPerLook == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
		endings[i] = m.ending()
		m.pspace.record(endings[i])
	}
	return nil
}

// begin sets up a battle. P-space stays as the last one left it.
func (m *machine) begin(lineUp []*Warrior, seats *seating) {
	m.empty()
	for side, warrior := range lineUp {
		m.load(side, warrior, int(seats.Offsets[side]))
	}
	m.first, m.alive = int(seats.First), len(lineUp)
	m.turnsLeft = int64(len(lineUp)) * int64(m.rules.Cycles)
}

func (m *machine) empty() {
	clear(m.core)
	for side := range m.queues {
		m.queues[side].empty()
	}
	m.cycle, m.turns = 0, 0
}

func (m *machine) load(side int, warrior *Warrior, offset int) {
	copy(m.core[offset:], warrior.instructions)
	m.queues[side].push(m.wrap(offset + warrior.start))
}

// playCycle gives each living side a turn, unless the battle ends first.
func (m *machine) playCycle() {
	m.cycle++
	side := m.first
	for range m.queues {
		if m.queues[side].count > 0 && !m.over() {
			m.playTurn(side)
			m.countTurn(side)
		}
		side++
		if side == len(m.queues) {
			side = 0
		}
	}
}

// countTurn keeps pMARS's clock, which counts the turns of all sides together. A
// side that dies takes its share of those that are left, and one more.
func (m *machine) countTurn(side int) {
	m.turns++
	m.turnsLeft--
	if m.queues[side].count > 0 {
		return
	}
	m.turnsLeft -= m.turnsLeft/int64(m.alive) + 1
	m.alive--
	if m.turnsLeft < 0 {
		m.turnsLeft = kernel.Overtime
	}
}

func (m *machine) over() bool { return m.turnsLeft == 0 || m.alive < 2 }

func (m *machine) ending() ending {
	end := ending{Turns: m.turns}
	for side := range m.queues {
		if m.queues[side].count > 0 {
			end.Survivors |= 1 << side
		}
	}
	return end
}

// playTurn runs one instruction: that of the side's oldest process.
func (m *machine) playTurn(side int) {
	m.side, m.pc = side, m.queues[side].pop()
	if m.observer != nil {
		m.observer.beforeTurn(side, m.pc)
	}
	in := m.core[m.pc]
	m.evaluate(&m.a, in, in.AMode, in.A)
	m.evaluate(&m.b, in, in.BMode, in.B)
	if !m.execute(in.Op, in.Modifier) && m.observer != nil {
		m.observer.processDied(side, m.pc)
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
	if m.observer != nil {
		m.observer.wrote(m.side, m.pc, address)
	}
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
