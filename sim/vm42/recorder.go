package vm42

import (
	"fmt"

	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// A recorder follows the plain machine for a replay, to say who wrote what.
type recorder struct {
	written [isa.MemorySize]execution // the last to write each byte
	// reported is the last live that named each seat, and spoilt the first write
	// to that live since.
	reported, spoilt [isa.MaxPlayers]execution
	removed          [isa.MaxPlayers]removal

	running execution
	wrote   []int
	see     func(execution, []int)
	// seeRemoval is told where each removed process stood, and on what.
	seeRemoval func(at execution, text string)
}

// An execution is an instruction that ran. Its cycle is 0 where none did.
type execution struct {
	cycle, pc int32
	id        int32
	seat      uint8
	// loadedBy is 1 + the seat whose opcode still stood at pc, or 0.
	loadedBy uint8
	in       isa.Instruction
}

// A removal is, of the processes that a seat lost at its latest check, the one
// that lived last.
type removal struct {
	at       execution
	lastLive int32
	lastOwn  int16
	text     string
	written  execution
}

// newRecorded makes the machine of a replay.
func newRecorded(seats []referee.Seat, limits referee.Limits) *plain {
	m := newPlain(seats, limits)
	m.recorder = &recorder{}
	return m
}

// execute has the machine execute what a process latched.
func (r *recorder) execute(m *plain, p *process) {
	r.running, r.wrote = m.executionOf(p), r.wrote[:0]
	if r.running.loadedBy == 1+p.seat {
		p.lastOwn = int16(m.indexIn(int(p.seat), p.pc))
	}
	m.execute(p, &p.latched)
	if in := &p.latched; in.Op == isa.Live {
		if seat := m.Named(in.Args[0]); seat != referee.Nobody {
			r.reported[seat], r.spoilt[seat] = r.running, execution{}
		}
	}
	if r.see != nil {
		r.see(r.running, r.wrote)
	}
}

// write is told of each byte before it is written.
func (r *recorder) write(m *plain, address int32, value byte) {
	r.written[address], r.wrote = r.running, append(r.wrote, int(address))
	if m.memory[address] == value {
		return
	}
	for seat := range m.Seats {
		live := &r.reported[seat]
		if live.cycle > 0 && r.spoilt[seat].cycle == 0 && int(wrap(address-live.pc)) < live.in.Size() {
			r.spoilt[seat] = r.running
		}
	}
}

// remove is told of each process that a check removes.
func (r *recorder) remove(m *plain, p *process) {
	if r.seeRemoval != nil {
		text, _ := m.spellAt(p.pc)
		r.seeRemoval(m.executionOf(p), text)
	}
	last := &r.removed[p.seat]
	if int(last.at.cycle) == m.cycle && last.lastLive >= p.lastLive {
		return
	}
	text, size := m.spellAt(p.pc)
	*last = removal{at: m.executionOf(p), lastLive: p.lastLive, lastOwn: p.lastOwn, text: text}
	for i := range int32(size) {
		if write := r.written[wrap(p.pc+i)]; write.cycle > last.written.cycle {
			last.written = write
		}
	}
}

// spellAt gives the instruction at an address, or else the byte there.
func (m *plain) spellAt(address int32) (text string, size int) {
	op := isa.Opcode(m.memory[address])
	if !op.Known() {
		return fmt.Sprintf("the byte %02x", m.memory[address]), 1
	}
	in := m.decode(op, address)
	return spell(&in), in.Size()
}

func spell(in *isa.Instruction) string {
	if !in.Valid() {
		return in.Spell([3]string{}) + " (not valid)"
	}
	return in.Spell([3]string{})
}

func (m *plain) executionOf(p *process) execution {
	return execution{cycle: int32(m.cycle), pc: p.pc, id: p.id, seat: p.seat, loadedBy: m.loadedBy(p.pc), in: p.latched}
}

// indexIn is how far an address lies after the start of a seat's code.
func (m *plain) indexIn(seat int, address int32) int {
	return int(wrap(address - int32(m.Seats[seat].Origin)))
}

// loadedBy is 1 + the seat whose code gave a byte the value that it has, or 0.
func (m *plain) loadedBy(address int32) uint8 {
	for seat := range m.Seats {
		code := m.Seats[seat].Code
		if index := m.indexIn(seat, address); index < len(code) && code[index] == m.memory[address] {
			return uint8(1 + seat)
		}
	}
	return 0
}
