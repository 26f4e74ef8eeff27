package koth

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/evolve/evolve/sim"
)

// A Warrior is a program that starts at its first line.
type Warrior struct {
	instructions []Instruction
	code         string
}

// Instructions lists the warrior's lines. The caller must not change them.
func (w *Warrior) Instructions() []Instruction { return w.instructions }

// Code gives nine bytes for each line: the opcode and modes as 0ooo aabb, then
// the A and B fields, little-endian.
func (w *Warrior) Code() string { return w.code }

// Header is empty: the controller's source has no room for one.
func (w *Warrior) Header() sim.Header { return sim.Header{} }

const bytesPerLine = 9

// NewWarrior checks instructions against the rules and makes a warrior of them.
// The warrior keeps the slice, so the caller must not change it afterwards.
func (g *Game) NewWarrior(instructions []Instruction) (*Warrior, error) {
	if len(instructions) == 0 || len(instructions) > g.rules.Length {
		return nil, fmt.Errorf("a warrior has 1 to %d lines, not %d", g.rules.Length, len(instructions))
	}
	var code strings.Builder
	code.Grow(bytesPerLine * len(instructions))
	for i, in := range instructions {
		if in.Op >= Opcodes || in.AMode >= Modes || in.BMode >= Modes {
			return nil, fmt.Errorf("line %d has an unknown opcode or mode", i+1)
		}
		line := [bytesPerLine]byte{byte(in.Op)<<4 | byte(in.AMode)<<2 | byte(in.BMode)}
		binary.LittleEndian.PutUint32(line[1:], uint32(in.A))
		binary.LittleEndian.PutUint32(line[5:], uint32(in.B))
		code.Write(line[:])
	}
	return &Warrior{instructions: instructions, code: code.String()}, nil
}

// Decode reverses [Warrior.Code].
func (g *Game) Decode(code string) (sim.Warrior, error) {
	if len(code)%bytesPerLine != 0 {
		return nil, errors.New("the code ends in the middle of a line")
	}
	instructions := make([]Instruction, len(code)/bytesPerLine)
	for i := range instructions {
		line := []byte(code[i*bytesPerLine:][:bytesPerLine])
		instructions[i] = Instruction{
			Op: Opcode(line[0] >> 4), AMode: Mode(line[0] >> 2 & 3), BMode: Mode(line[0] & 3),
			A: int32(binary.LittleEndian.Uint32(line[1:])), B: int32(binary.LittleEndian.Uint32(line[5:])),
		}
	}
	warrior, err := g.NewWarrior(instructions)
	if err != nil {
		return nil, err
	}
	return warrior, nil
}

// Print gives source for the official controller. That takes no comments, so
// the header is left out.
func (g *Game) Print(warrior sim.Warrior, _ sim.Header) string {
	var source []byte
	for _, in := range warrior.(*Warrior).instructions {
		source = append(in.appendSource(source), '\n')
	}
	return string(source)
}
