package vm42

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/evolve/evolve/sim"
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
	last := &r.removed[p.seat]
	if int(last.at.cycle) == m.cycle && last.lastLive >= p.lastLive {
		return
	}
	*last = removal{at: m.executionOf(p), lastLive: p.lastLive, text: fmt.Sprintf("the byte %02x", m.memory[p.pc])}
	size := 1
	if op := isa.Opcode(m.memory[p.pc]); op.Known() {
		in := m.decode(op, p.pc)
		last.text, size = spell(&in), in.Size()
	}
	for i := range int32(size) {
		if write := r.written[wrap(p.pc+i)]; write.cycle > last.written.cycle {
			last.written = write
		}
	}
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

// ReplayAlone runs a champion as the only player.
func (g *Game) ReplayAlone(warrior sim.Warrior) sim.Replay {
	match := Match{game: g, seats: []referee.Seat{{Number: 1, Code: warrior.Code()}}}
	return match.Replay()
}

var (
	_ sim.Soloist   = (*Game)(nil)
	_ sim.Explainer = (*replay)(nil)
	_ sim.Tracer    = (*replay)(nil)
)

func (r *replay) origin(loadedBy uint8, address int32) sim.Origin {
	if loadedBy == 0 {
		return sim.Origin{}
	}
	seat := int(loadedBy - 1)
	return sim.Origin{Owner: 1 + r.side(seat), Index: r.machine.indexIn(seat, address)}
}

func (r *replay) Origin(cell int) sim.Origin {
	address := wrap(int32(cell))
	return r.origin(r.machine.loadedBy(address), address)
}

func (r *replay) turn(e execution) *sim.Turn {
	if e.cycle == 0 {
		return nil
	}
	site := sim.Site{Cell: int(e.pc), Text: spell(&e.in), Origin: r.origin(e.loadedBy, e.pc)}
	return &sim.Turn{Tick: int(e.cycle), Side: r.side(int(e.seat)), Site: site}
}

func (r *replay) Trace(see func(sim.Turn)) {
	r.machine.recorder.see = nil
	if see == nil {
		return
	}
	r.machine.recorder.see = func(e execution, wrote []int) {
		turn := r.turn(e)
		turn.Process, turn.Wrote = int(e.id), wrote
		see(*turn)
	}
}

// Deaths is empty until the end, since a player with no process left can still be
// reported alive by another's. Then it has all but the winner, or a lone player.
func (r *replay) Deaths() (deaths []sim.Death) {
	m := r.machine
	if m.Ending != referee.Finished {
		return nil
	}
	var losers []int
	for seat := range m.Seats {
		if seat != m.Winner() || len(m.Seats) == 1 && m.Processes[seat] == 0 {
			losers = append(losers, seat)
		}
	}
	slices.SortStableFunc(losers, func(a, b int) int { return cmp.Compare(m.LastLive(a), m.LastLive(b)) })
	for _, seat := range losers {
		deaths = append(deaths, r.death(seat))
	}
	return deaths
}

func (r *replay) death(seat int) sim.Death {
	m, death := r.machine, sim.Death{Side: r.side(seat)}
	if last := m.recorder.removed[seat]; m.Processes[seat] == 0 {
		site := sim.Site{Cell: int(last.at.pc), Text: last.text, Origin: r.origin(last.at.loadedBy, last.at.pc)}
		death.Clues = []sim.Clue{{Tick: int(last.at.cycle), What: "lost its last process at a check, on", Site: site, Written: r.turn(last.written)}}
		if m.indexIn(seat, last.at.pc) < len(m.Seats[seat].Code) {
			death.Struck = r.origin(uint8(1+seat), last.at.pc)
		}
	}
	if live := r.turn(m.recorder.reported[seat]); live != nil {
		death.Clues = append(death.Clues, sim.Clue{
			Tick: live.Tick, What: "was last reported alive by", Site: live.Site, Written: r.turn(m.recorder.spoilt[seat]),
		})
	}
	if death.Clues == nil {
		site := sim.Site{Cell: m.Seats[seat].Origin, Text: "its code"}
		death.Clues = []sim.Clue{{Tick: m.cycle, What: "had never been reported alive by", Site: site}}
	}
	return death
}
