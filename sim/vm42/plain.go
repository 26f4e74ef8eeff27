package vm42

import (
	"slices"

	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

type process struct {
	id        int32
	pc        int32
	lastLive  int32
	busy      bool // waiting to execute what it latched
	seat      uint8
	carry     bool
	lastOwn   int16           // for replays: where in its player's code it or its parents last ran
	latched   isa.Instruction // only the short rules latch more than its opcode
	registers [isa.Registers]int32
}

// plain is the machine as the rules state it, a turn at a time.
type plain struct {
	referee.Referee
	log       logger
	recorder  *recorder // only a replay has one
	memory    [isa.MemorySize]byte
	owners    [isa.MemorySize]uint8 // 1 + the seat that last wrote each byte
	processes []*process            // the oldest first
	// nextTurns has the cycle in which each process next does more than wait. It
	// lies apart so that a crowd of waiting processes stays in the cache.
	nextTurns []int32
	lastID    int32
	cycle     int
}

func newPlain(seats []referee.Seat, limits referee.Limits) *plain {
	m := &plain{Referee: referee.New(seats, limits)}
	for seat, player := range seats {
		first := process{seat: uint8(seat)}
		first.registers[0] = -player.Number
		m.spawn(first, int32(player.Origin))
		for i := range len(player.Code) {
			at := wrap(int32(player.Origin + i))
			m.memory[at], m.owners[at] = player.Code[i], uint8(1+seat)
		}
	}
	return m
}

func wrap(address int32) int32 { return address & (isa.MemorySize - 1) }

func (m *plain) spawn(child process, pc int32) {
	m.lastID++
	child.id, child.pc = m.lastID, wrap(pc)
	m.processes, m.nextTurns = append(m.processes, &child), append(m.nextTurns, 0)
}

func (m *plain) playCycle() {
	m.cycle++
	m.log.printf(ShowCycles, "It is now cycle %d\n", m.cycle)
	now := int32(m.cycle)
	for i, nextTurn := range slices.Backward(m.nextTurns) {
		if nextTurn <= now {
			wait := m.turn(m.processes[i])
			m.nextTurns[i] = now + int32(wait)
		}
	}
	before := m.CycleToDie
	m.CloseCycle(m.cycle, m.cull)
	if m.CycleToDie != before {
		m.log.printf(ShowCycles|ShowCycleToDie, "Cycle to die is now %d\n", m.CycleToDie)
	}
}

// turn latches an opcode, or executes the one whose wait is over. It gives the
// cycles until the process has something to do again.
func (m *plain) turn(p *process) (wait int) {
	switch op := isa.Opcode(m.memory[p.pc]); {
	case p.busy:
		p.busy = false
		if !m.Short {
			p.latched = m.decode(p.latched.Op, p.pc)
		}
		if m.recorder != nil {
			m.recorder.execute(m, p)
		} else {
			m.execute(p, &p.latched)
		}
	case op.Known():
		p.latched.Op, p.busy = op, true
		if m.Short {
			p.latched = m.decode(op, p.pc)
		}
		return op.Cycles() - 1
	default:
		p.pc = wrap(p.pc + 1)
	}
	return 1
}

func (m *plain) cull() {
	dead := func(p *process) bool { return m.cycle-int(p.lastLive) >= m.CycleToDie }
	for _, p := range slices.Backward(m.processes) {
		if dead(p) {
			m.Died(p.seat, 1)
			if m.recorder != nil {
				m.recorder.remove(m, p)
			}
			silence := m.cycle - int(p.lastLive)
			m.log.printf(ShowDeaths, "Process %d hasn't lived for %d cycles (CTD %d)\n", p.id, silence, m.CycleToDie)
		}
	}
	kept := 0
	for i, p := range m.processes {
		if !dead(p) {
			m.processes[kept], m.nextTurns[kept] = p, m.nextTurns[i]
			kept++
		}
	}
	m.processes, m.nextTurns = m.processes[:kept], m.nextTurns[:kept]
}

func (m *plain) decode(op isa.Opcode, pc int32) isa.Instruction {
	window := m.window(pc)
	return isa.Decode(op, &window)
}

func (m *plain) window(address int32) (window [isa.MaxSize]byte) {
	copied := copy(window[:], m.memory[wrap(address):])
	copy(window[copied:], m.memory[:])
	return window
}

func (m *plain) read(address int32) (word int32) {
	for i := range int32(4) {
		word = word<<8 | int32(m.memory[wrap(address+i)])
	}
	return word
}

func (m *plain) write(p *process, address, word int32) {
	for i := range int32(4) {
		at, value := wrap(address+i), byte(word>>(24-8*i))
		if m.recorder != nil {
			m.recorder.write(m, at, value)
		}
		m.memory[at], m.owners[at] = value, 1+p.seat
	}
}

// values gives what each argument stands for.
func (m *plain) values(p *process, in *isa.Instruction) (a, b, c int32) {
	values := in.Args
	for n, kind := range in.Kinds {
		switch {
		case kind == isa.Register:
			values[n] = p.registers[in.Args[n]-1]
		case kind == isa.Indirect && in.Op == isa.Lld:
			values[n] = m.read(p.pc+in.Args[n]) >> 16 // the school's lld reads only two bytes
		case kind == isa.Indirect:
			values[n] = m.read(p.pc + in.Args[n]%isa.IndexMod)
		}
	}
	return values[0], values[1], values[2]
}

func (m *plain) execute(p *process, in *isa.Instruction) {
	if in.Valid() {
		a, b, c := m.values(p, in)
		m.log.operation(p, in, a, b, c)
		if in.Op == isa.Zjmp && p.carry {
			p.pc = wrap(p.pc + a%isa.IndexMod)
			return
		}
		m.apply(p, in, a, b, c)
	}
	size := int32(in.Size())
	if m.log.shows(ShowMoves) {
		window := m.window(p.pc)
		m.log.printf(ShowMoves, "ADV %d (0x%04x -> 0x%04x) % x \n", size, p.pc, p.pc+size, window[:size])
	}
	p.pc = wrap(p.pc + size)
}

func (m *plain) apply(p *process, in *isa.Instruction, a, b, c int32) {
	set := func(value int32) { p.registers[in.Args[in.Op.Arity()-1]-1] = value }
	setWithCarry := func(value int32) {
		set(value)
		p.carry = value == 0
	}
	switch in.Op {
	case isa.Live:
		p.lastLive = int32(m.cycle)
		seat := m.Named(a)
		m.Live(seat, 1, referee.At(m.cycle, uint32(p.id)))
		m.log.alive(seat)
	case isa.Ld, isa.Lld:
		setWithCarry(a)
	case isa.St:
		if in.Kinds[1] == isa.Register {
			set(a)
		} else {
			m.write(p, p.pc+in.Args[1]%isa.IndexMod, a)
		}
	case isa.Add:
		setWithCarry(a + b)
	case isa.Sub:
		setWithCarry(a - b)
	case isa.And:
		setWithCarry(a & b)
	case isa.Or:
		setWithCarry(a | b)
	case isa.Xor:
		setWithCarry(a ^ b)
	case isa.Ldi:
		set(m.read(p.pc + (a+b)%isa.IndexMod))
	case isa.Lldi:
		setWithCarry(m.read(p.pc + a + b))
	case isa.Sti:
		m.write(p, p.pc+(b+c)%isa.IndexMod, a)
	case isa.Fork:
		m.Born(p.seat, 1)
		m.spawn(*p, p.pc+a%isa.IndexMod)
	case isa.Lfork:
		m.Born(p.seat, 1)
		m.spawn(*p, p.pc+a)
	case isa.Aff:
		if m.Short {
			a = p.registers[0]
		}
		m.log.printf(ShowAff, "Aff: %s\n", []byte{byte(a)})
	}
}
