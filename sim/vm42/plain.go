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
	wait      int16 // cycles before the latched opcode executes; 0 when idle
	seat      uint8
	carry     bool
	latched   isa.Instruction // only the short rules latch more than its opcode
	registers [isa.Registers]int32
}

// plain is the machine as the rules state it, a turn at a time.
type plain struct {
	referee.Referee
	log       logger
	memory    [isa.MemorySize]byte
	owners    [isa.MemorySize]uint8 // 1 + the seat that last wrote each byte
	processes []*process            // the oldest first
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
	m.processes = append(m.processes, &child)
}

func (m *plain) playCycle() {
	m.cycle++
	m.log.printf(ShowCycles, "It is now cycle %d\n", m.cycle)
	for _, p := range slices.Backward(m.processes) {
		if p.wait > 1 {
			p.wait--
		} else {
			m.turn(p)
		}
	}
	before := m.CycleToDie
	m.Settle(m.cycle, m.cull)
	if m.CycleToDie != before {
		m.log.printf(ShowCycles|ShowCycleToDie, "Cycle to die is now %d\n", m.CycleToDie)
	}
}

// turn latches an opcode, or executes the one whose wait is over.
func (m *plain) turn(p *process) {
	if p.wait > 0 {
		p.wait = 0
		if !m.Short {
			p.latched = m.decode(p.latched.Op, p.pc)
		}
		m.execute(p, &p.latched)
	} else if op := isa.Opcode(m.memory[p.pc]); op.Known() {
		p.latched.Op, p.wait = op, int16(op.Cycles()-1)
		if m.Short {
			p.latched = m.decode(op, p.pc)
		}
	} else {
		p.pc = wrap(p.pc + 1)
	}
}

func (m *plain) cull() {
	dead := func(p *process) bool { return m.cycle-int(p.lastLive) >= m.CycleToDie }
	for _, p := range slices.Backward(m.processes) {
		if dead(p) {
			m.Died(p.seat, 1)
			m.log.printf(ShowDeaths, "Process %d hasn't lived for %d cycles (CTD %d)\n", p.id, m.cycle-int(p.lastLive), m.CycleToDie)
		}
	}
	m.processes = slices.DeleteFunc(m.processes, dead)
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
		at := wrap(address + i)
		m.memory[at], m.owners[at] = byte(word>>(24-8*i)), 1+p.seat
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
