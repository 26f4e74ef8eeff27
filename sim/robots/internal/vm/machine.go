package vm

import (
	"slices"

	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

// A Machine runs the scripts of all the robots in one world.
type Machine struct {
	world *world.World
	minds [2][world.MaxTeam]mind

	calls []call
	stack []value // the registers that calls have saved

	// The ruleset's words keep their numbers, and other strings follow them.
	texts     []string
	numberOf  map[string]world.Word
	collectAt int
	joined    []byte

	saved []value
}

// A mind is one robot's registers.
type mind struct {
	program   *Program
	registers *registers
}

// registers has room for any operand, so none needs a bounds check. Only the
// pages that a program uses are ever touched.
type registers [1 << 16]value

func (m *mind) variables() []value { return m.registers[:m.program.variables] }

type call struct {
	from     int // the address after the opCall
	function *function
}

// New makes a machine for a world.
func New(w *world.World) *Machine {
	m := &Machine{world: w}
	m.collect()
	return m
}

// Reset gives each robot its side's program, after the world has been reset.
func (m *Machine) Reset(programs [2]*Program) {
	for i := range m.world.Robots {
		r := &m.world.Robots[i]
		mind := &m.minds[r.Side][r.Number]
		if program := programs[r.Side]; mind.program != program {
			m.load(mind, program)
		}
		clear(mind.variables())
	}
}

func (m *Machine) load(mind *mind, program *Program) {
	mind.program = program
	if mind.registers == nil {
		mind.registers = new(registers)
	}
	copy(mind.registers[program.variables:], program.literals)
	for _, literal := range program.strings {
		mind.registers[literal.register] = m.intern(literal.text)
	}
}

// Save notes the variables of every robot.
func (m *Machine) Save() {
	m.saved = m.saved[:0]
	for _, r := range m.world.Robots {
		m.saved = append(m.saved, m.minds[r.Side][r.Number].variables()...)
	}
}

// Matches reports whether the variables are as Save left them.
func (m *Machine) Matches() bool {
	saved := m.saved
	for _, r := range m.world.Robots {
		now := m.minds[r.Side][r.Number].variables()
		if !slices.Equal(now, saved[:len(now)]) {
			return false
		}
		saved = saved[len(now):]
	}
	return true
}

func (m *Machine) intern(text string) value {
	word, ok := m.numberOf[text]
	if !ok {
		word = world.Word(len(m.texts))
		m.texts, m.numberOf[text] = append(m.texts, text), word
	}
	return wordValue(word)
}

// join is + where either side is a string. It fails on a result that is too long.
func (m *Machine) join(left, right value) (value, bool) {
	m.joined = m.joined[:0]
	for _, part := range [2]value{left, right} {
		if part.isString() {
			m.joined = append(m.joined, m.texts[part.word()]...)
		} else {
			m.joined = script.AppendNumber(m.joined, part.number())
		}
	}
	if len(m.joined) > script.MaxStringBytes {
		return zero, false
	}
	if word, ok := m.numberOf[string(m.joined)]; ok { // a look-up does not allocate its key
		return wordValue(word), true
	}
	return m.intern(string(m.joined)), true
}

// collect forgets the strings that no variable or literal holds. It runs between
// turns, when no other register matters. Its timing depends on earlier battles,
// so it keeps the saved variables valid: a battle's work must not depend on those.
func (m *Machine) collect() {
	const spare = 1024
	old := m.texts
	m.texts, m.numberOf = nil, map[string]world.Word{}
	for _, word := range m.world.Rules.Words {
		m.intern(word)
	}
	keep := func(values []value) {
		for i, v := range values {
			if v.isString() {
				values[i] = m.intern(old[v.word()])
			}
		}
	}
	keep(m.saved)
	for _, mind := range slices.Concat(m.minds[0][:], m.minds[1][:]) {
		if mind.program != nil {
			keep(mind.registers[:mind.program.variables+len(mind.program.literals)])
		}
	}
	m.collectAt = 2*len(m.texts) + spare
}
