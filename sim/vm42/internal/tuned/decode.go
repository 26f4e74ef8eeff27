package tuned

import (
	"encoding/binary"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// decoded is an instruction ready to execute. Registers count from 0, an indirect
// or the target of a jump or fork is an absolute address, and a live names a seat.
type decoded struct {
	op    isa.Opcode
	size  uint8
	kinds [2]isa.Kind
	a, b  int32
	c     int16
	cKind isa.Kind
}

// The ops that only a decoded instruction has.
const (
	skip isa.Opcode = 0           // it has no effect
	move            = isa.Aff + 1 // a st into a register
)

// A shape is all that an opcode and the top six bits of a coding byte decide.
type shape struct {
	decoded
	offsets, widths [3]uint8
}

var shapes = func() (table [isa.Aff + 1][64]shape) {
	for op := isa.Live; op.Known(); op++ {
		for coding := range table[op] {
			// Where the arguments are all r1, only their kinds can be wrong.
			in := isa.Decode(op, &[isa.MaxSize]byte{0, byte(coding << 2), 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1})
			s := &table[op][coding]
			s.size = uint8(in.Size())
			if !in.Valid() || op == isa.Aff {
				continue
			}
			s.op, s.kinds, s.cKind = op, [2]isa.Kind(in.Kinds[:]), in.Kinds[2]
			if op == isa.St && in.Kinds[1] == isa.Register {
				s.op = move
			}
			for n := range op.Arity() {
				s.offsets[n], s.widths[n] = uint8(in.Offset(n)), uint8(op.Width(in.Kinds[n]))
			}
		}
	}
	return table
}()

// cached is what fetch would give, or nil. The compiler inlines only this much.
func (m *memory) cached(g *group) *decoded {
	if pc := g.pc & addressMask; m.decodedAs[pc] == g.op {
		return &m.instructions[pc]
	}
	return nil
}

// fetch is the instruction that a group executes in this cycle.
func (m *Machine) fetch(g *group) *decoded {
	if in := m.cached(g); in != nil {
		return in
	}
	if m.Short {
		return &g.held
	}
	in := &m.instructions[g.pc]
	if m.changedIn[g.pc] == uint8(m.cycle) && laneOf(g.op) != storeLane {
		// Another group may see other bytes in this cycle, so this is not kept.
		window := m.windowFor(g, int(g.pc))
		m.decode(in, g, &window)
		m.decodedAs[g.pc] = 0
		m.partAtChanges(g, int(g.pc)+1, int(in.size)-1)
	} else {
		m.decode(in, g, m.window(int(g.pc)))
		m.decodedAs[g.pc] = g.op
	}
	return in
}

func (m *Machine) decode(in *decoded, g *group, window *[isa.MaxSize]byte) {
	s := &shapes[g.op][window[1]>>2]
	*in = s.decoded
	var args [3]int32
	for n, width := range s.widths {
		switch field := window[s.offsets[n]:]; width {
		case 1:
			args[n] = int32(field[0]) - 1
			if uint32(args[n]) >= isa.Registers {
				*in = decoded{op: skip, size: s.size}
				return
			}
		case 2:
			args[n] = int32(int16(binary.BigEndian.Uint16(field)))
			switch indirect := n < 2 && s.kinds[n] == isa.Indirect; {
			case s.op == isa.Lld, s.op == isa.Lfork:
				args[n] = (int32(g.pc) + args[n]) & addressMask
			case indirect, s.op == isa.Zjmp, s.op == isa.Fork:
				args[n] = (int32(g.pc) + args[n]%isa.IndexMod) & addressMask
			}
		case 4:
			args[n] = int32(binary.BigEndian.Uint32(field))
		}
	}
	if s.op == isa.Live {
		args[0] = int32(m.Named(args[0]))
	}
	in.a, in.b, in.c = args[0], args[1], int16(args[2])
}
