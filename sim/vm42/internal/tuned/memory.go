package tuned

import (
	"encoding/binary"

	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

const (
	addressMask = isa.MemorySize - 1
	blockSize   = 64
	blocks      = isa.MemorySize / blockSize
	// reach is how far after its opcode an instruction has bytes that matter.
	// Those of a longer one do not, since it is never valid.
	reach = 10
)

// A change is a store of the cycle being played that altered memory.
type change struct {
	writer  uint32
	address int
	old     [4]byte
}

// A paddedMemory ends with a copy of its beginning, so that no read has to wrap.
type paddedMemory [isa.MemorySize + isa.MaxSize]byte

func (r *paddedMemory) word(address int) int32 {
	return int32(binary.BigEndian.Uint32(r[address&addressMask:]))
}

func (r *paddedMemory) setWord(address int, value int32) {
	binary.BigEndian.PutUint32(r[address&addressMask:], uint32(value))
	if address < isa.MaxSize || address > isa.MemorySize-4 {
		r.wrapAround(address)
	}
}

// wrapAround repairs the copy after a word was set at either end.
func (r *paddedMemory) wrapAround(address int) {
	if address >= isa.MaxSize {
		copy(r[:4], r[isa.MemorySize:])
	} else {
		copy(r[isa.MemorySize:], r[:])
	}
}

type memory struct {
	bytes paddedMemory
	// trial equals bytes, except while a cycle's stores are tried out on it.
	trial paddedMemory
	// opcodes has a bit for each byte that is an opcode.
	opcodes [blocks]uint64
	// decodedAs is the opcode for which the entry of instructions holds, or 0.
	decodedAs    [isa.MemorySize]isa.Opcode
	instructions [isa.MemorySize]decoded
	// changedIn has the low byte of the last cycle that changed any byte within
	// reach of each address. A false match costs only time.
	changedIn [isa.MemorySize]uint8
	changes   []change // in the order of their turns
}

func (m *memory) load(seats []referee.Seat) {
	clear(m.bytes[:])
	clear(m.opcodes[:])
	clear(m.decodedAs[:])
	clear(m.changedIn[:])
	for _, seat := range seats {
		for i := range len(seat.Code) {
			at := (seat.Origin + i) & addressMask
			m.bytes[at] = seat.Code[i]
			m.noteOpcode(at, seat.Code[i])
		}
	}
	m.bytes.wrapAround(0)
	m.trial = m.bytes
}

func (m *memory) noteOpcode(address int, value byte) {
	word, bit := &m.opcodes[address/blockSize], uint64(1)<<(address%blockSize)
	*word &^= bit
	if isa.Opcode(value).Known() {
		*word |= bit
	}
}

// Memory is a copy of the arena.
func (m *memory) Memory() [isa.MemorySize]byte { return [isa.MemorySize]byte(m.bytes[:]) }

func (m *memory) window(address int) *[isa.MaxSize]byte {
	return (*[isa.MaxSize]byte)(m.bytes[address&addressMask:])
}

func (m *memory) word(address int) int32 { return m.bytes.word(address) }

// windowFor is the bytes at an address as they were at the turn of a group's newest member.
func (m *Machine) windowFor(g *group, address int) [isa.MaxSize]byte {
	window := *m.window(address)
	for i := len(m.changes) - 1; i >= 0 && m.changes[i].writer < g.newest; i-- {
		m.Work++
		undone := &m.changes[i]
		if (undone.address+3-address)&addressMask >= len(window)+3 {
			continue
		}
		for k, old := range undone.old {
			if at := (undone.address + k - address) & addressMask; at < len(window) {
				window[at] = old
			}
		}
	}
	return window
}

// partAtChanges makes sure that all of a group's members saw the same in some
// bytes. Those whose turn came after a change to them go to m.parted.
func (m *Machine) partAtChanges(g *group, address, width int) {
	if g.first == g.last {
		return // no other process has a rank inside a span
	}
	for _, c := range m.changes {
		if c.writer < g.newest && c.writer > g.oldest && (c.address+3-address)&addressMask < width+3 {
			m.parted = append(m.parted, group{state: g.state, members: m.takeOlder(&g.members, c.writer)})
			return
		}
	}
}

// read is the word at an address, as it was at a group's turn.
func (m *Machine) read(g *group, at int32) int32 {
	address := int(at & addressMask)
	if m.changedIn[address] != uint8(m.cycle) {
		return m.word(address)
	}
	m.partAtChanges(g, address, 4)
	window := m.windowFor(g, address)
	return int32(binary.BigEndian.Uint32(window[:]))
}

// write changes a word, and corrects all that was worked out from the old one.
func (m *Machine) write(address int, value int32, writer uint32) {
	before := *m.window(address - reach)
	old := [4]byte(before[reach:])
	m.changes = append(m.changes, change{writer, address, old})
	m.Work += writeWork
	m.bytes.setWord(address, value)
	m.trial.setWord(address, value)
	for k := range old {
		m.noteOpcode((address+k)&addressMask, byte(value>>(24-8*k)))
	}
	now := uint8(m.cycle)
	if from := address - reach; from >= 0 && address+4 <= isa.MemorySize {
		*(*[isa.MaxSize]isa.Opcode)(m.decodedAs[from:]) = [isa.MaxSize]isa.Opcode{}
		binary.LittleEndian.PutUint64(m.changedIn[from:], uint64(now)*0x0101010101010101)
		binary.LittleEndian.PutUint64(m.changedIn[from+isa.MaxSize-8:], uint64(now)*0x0101010101010101)
	} else {
		for k := range before {
			at := (from + k) & addressMask
			m.decodedAs[at], m.changedIn[at] = 0, now
		}
	}
	first := reach
	if m.Short {
		first = 0 // a latch takes the arguments too
	}
	for k := first; k < len(before); k++ {
		at := (address - reach + k) & addressMask
		if op := isa.Opcode(before[k]); op.Known() {
			if m.latchedIn[at] == now {
				m.latchAgain(at, op, writer)
			}
		} else if int(m.slidUntil[at/blockSize]) >= m.cycle && isa.Opcode(m.bytes[at]).Known() {
			m.stopSlides(at, writer)
		}
	}
}
