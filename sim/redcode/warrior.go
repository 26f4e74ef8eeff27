package redcode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A Warrior is an assembled program. It never changes.
type Warrior struct {
	// What every battle reads comes first, and shares a cache line.
	instructions []Instruction
	code         string
	start        int
	coreSize     int
	readsPSpace  bool

	hasPIN bool
	pin    int64
	header sim.Header
}

// A warrior's code is little-endian: the start in 2 bytes, then the word, A and
// B of each instruction in 2 bytes each, then the PIN in 8 bytes if it has one.
const (
	startBytes       = 2
	instructionBytes = 6
	pinBytes         = 8
)

// NewWarrior checks a program and copies it into a warrior, which begins at
// instructions[start]. As in pMARS, the start may lie anywhere in the core.
func (g *Game) NewWarrior(instructions []Instruction, start int) (*Warrior, error) {
	if len(instructions) == 0 {
		return nil, errors.New("the warrior has no instructions")
	}
	if len(instructions) > g.rules.Length {
		return nil, fmt.Errorf("the warrior has %d instructions, over the limit of %d", len(instructions), g.rules.Length)
	}
	if start < 0 || start >= g.rules.CoreSize {
		return nil, fmt.Errorf("the warrior starts at %d, outside the core of %d cells", start, g.rules.CoreSize)
	}
	warrior := &Warrior{instructions: slices.Clone(instructions), start: start, coreSize: g.rules.CoreSize}
	code := make([]byte, 0, startBytes+instructionBytes*len(instructions))
	code = binary.LittleEndian.AppendUint16(code, uint16(start))
	for line, in := range instructions {
		if err := g.checkInstruction(in); err != nil {
			return nil, fmt.Errorf("instruction %d %w", line+1, err)
		}
		warrior.readsPSpace = warrior.readsPSpace || in.Op == LDP
		code = binary.LittleEndian.AppendUint16(code, in.word())
		code = binary.LittleEndian.AppendUint16(code, in.A)
		code = binary.LittleEndian.AppendUint16(code, in.B)
	}
	warrior.code = string(code)
	return warrior, nil
}

func (g *Game) checkInstruction(in Instruction) error {
	switch {
	case in.Op >= Opcodes || in.Modifier >= Modifiers || in.AMode >= Modes || in.BMode >= Modes:
		return errors.New("has an unknown opcode, modifier or mode")
	case int(max(in.A, in.B)) >= g.rules.CoreSize:
		return fmt.Errorf("has a number too large for a core of %d cells", g.rules.CoreSize)
	case g.rules.ICWS88 && !in.legal88():
		return fmt.Errorf("is not legal in '88: %s", in.Format(g.rules.CoreSize))
	}
	return nil
}

// Decode rebuilds a warrior from its code, which it does not trust.
func (g *Game) Decode(code string) (sim.Warrior, error) {
	body := len(code) - startBytes
	hasPIN := body >= pinBytes && (body-pinBytes)%instructionBytes == 0
	if hasPIN {
		body -= pinBytes
	}
	if body < 0 || body%instructionBytes != 0 {
		return nil, fmt.Errorf("%d bytes are not the code of a Redcode warrior", len(code))
	}
	bytes := []byte(code)
	number := func(at int) uint16 { return binary.LittleEndian.Uint16(bytes[at:]) }
	instructions := make([]Instruction, body/instructionBytes)
	for line := range instructions {
		at := startBytes + line*instructionBytes
		instructions[line] = fromWord(number(at), number(at+2), number(at+4))
	}
	warrior, err := g.NewWarrior(instructions, int(number(0)))
	if err != nil {
		return nil, err
	}
	if hasPIN {
		warrior = warrior.withPIN(int64(binary.LittleEndian.Uint64(bytes[startBytes+body:])))
	}
	return warrior, nil
}

// withPIN gives a copy that shares its P-space with any opponent of that PIN.
func (w *Warrior) withPIN(pin int64) *Warrior {
	pinned := *w
	pinned.pin, pinned.hasPIN = pin, true
	program := w.code[:startBytes+instructionBytes*len(w.instructions)]
	pinned.code = string(binary.LittleEndian.AppendUint64([]byte(program), uint64(pin)))
	return &pinned
}

// withHeader gives a copy with that header.
func (w *Warrior) withHeader(header sim.Header) *Warrior {
	credited := *w
	credited.header = header
	return &credited
}

// Instructions gives the program, which the caller must not change.
func (w *Warrior) Instructions() []Instruction { return w.instructions }

// Start is where the first process begins, counted from the first instruction.
func (w *Warrior) Start() int { return w.start }

// PIN gives the warrior's P-space identification number, if it has one.
func (w *Warrior) PIN() (pin int64, ok bool) { return w.pin, w.hasPIN }

// Code is the program in a compact binary form, without its header.
func (w *Warrior) Code() string { return w.code }

// Header is what the source said about itself.
func (w *Warrior) Header() sim.Header { return w.header }

// sharesPSpace follows pMARS, where a second warrior with no PIN counts as PIN 0.
func (w *Warrior) sharesPSpace(second *Warrior) bool {
	return w.hasPIN && w.pin == second.pin
}
