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

// decoded is an instruction ready to execute. Registers count from 0.
type decoded struct {
	op    isa.Opcode // skip, if it is not valid
	size  uint8
	kinds [2]isa.Kind
	a, b  int32
	c     int16
	cKind isa.Kind
}

// skip is the op of an instruction that has no effect.
const skip isa.Opcode = 0

// A change is a store of the cycle being played that altered memory.
type change struct {
	writer  uint32
	address int
	old     [4]byte
}

type memory struct {
	// bytes ends with a copy of its beginning, so that no read has to wrap.
	bytes [isa.MemorySize + isa.MaxSize]byte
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
	for _, seat := range seats {
		for i := range len(seat.Code) {
			m.setByte((seat.Origin+i)&addressMask, seat.Code[i])
		}
	}
}

func (m *memory) setByte(address int, value byte) {
	m.bytes[address] = value
	if address < isa.MaxSize {
		m.bytes[address+isa.MemorySize] = value
	}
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

func (m *memory) word(address int) int32 {
	return int32(binary.BigEndian.Uint32(m.bytes[address&addressMask:]))
}

// windowFor is the bytes at an address as they were at a group's turn.
func (m *memory) windowFor(g *group, address int) [isa.MaxSize]byte {
	window := *m.window(address)
	for i := len(m.changes) - 1; i >= 0 && m.changes[i].writer < g.rank; i-- {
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

// read is the word at an offset from a group's pc, as it was at the group's turn.
func (m *Machine) read(g *group, offset int32) int32 {
	address := (int(g.pc) + int(offset)) & addressMask
	if m.changedIn[address] != uint8(m.cycle) {
		return m.word(address)
	}
	window := m.windowFor(g, address)
	return int32(binary.BigEndian.Uint32(window[:]))
}

// fetch is the instruction that a group executes in this cycle.
func (m *Machine) fetch(g *group) *decoded {
	if pc := g.pc & addressMask; m.decodedAs[pc] == g.op {
		return &m.instructions[pc]
	}
	return m.fetchAfresh(g)
}

func (m *Machine) fetchAfresh(g *group) *decoded {
	if m.Short {
		return &g.held
	}
	window := m.windowFor(g, int(g.pc))
	m.instructions[g.pc] = m.decode(g.op, &window)
	m.decodedAs[g.pc] = g.op
	if m.changedIn[g.pc] == uint8(m.cycle) {
		m.decodedAs[g.pc] = 0 // another group may see other bytes in this cycle
	}
	return &m.instructions[g.pc]
}

func (m *Machine) decode(op isa.Opcode, window *[isa.MaxSize]byte) decoded {
	in := isa.Decode(op, window)
	if !in.Valid() {
		return decoded{op: skip, size: uint8(in.Size())}
	}
	for n, kind := range in.Kinds {
		if kind == isa.Register {
			in.Args[n]--
		} else if kind == isa.Indirect && op != isa.Lld || op == isa.Zjmp || op == isa.Fork {
			in.Args[n] %= isa.IndexMod
		}
	}
	if op == isa.Live {
		in.Args[0] = int32(m.Named(in.Args[0]))
	}
	return decoded{
		op: op, size: uint8(in.Size()),
		kinds: [2]isa.Kind(in.Kinds[:]), cKind: in.Kinds[2],
		a: in.Args[0], b: in.Args[1], c: int16(in.Args[2]),
	}
}

// write changes a word, and corrects all that was worked out from the old one.
func (m *Machine) write(address int, value int32, writer uint32) {
	before := *m.window(address - reach)
	old := [4]byte(before[reach:])
	m.changes = append(m.changes, change{writer, address, old})
	for k := range old {
		m.setByte((address+k)&addressMask, byte(value>>(24-8*k)))
	}
	now := uint8(m.cycle)
	for k := range before {
		at := (address - reach + k) & addressMask
		m.decodedAs[at], m.changedIn[at] = 0, now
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
