// Package kothcodec breeds warriors for the Nano Core War.
//
// The genome is the list of instructions. Operators change a part of a line, or
// rearrange lines while references follow them, those from the load address too.
//
// Random warriors come from a chain of the roles that lines play (sketch.go), and single
// lines from each opcode's habits (habits.go) blended with those of the examples.
// docs/operators.md describes both.
package kothcodec

import (
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/breed"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/koth"
)

// New makes the codec for a game. The examples must be of that game.
func New(game *koth.Game, examples genome.Examples) genome.Codec {
	machine := lines.Machine{Addressing: addressing{}, CoreSize: game.Rules().CoreSize, MaxLength: game.Rules().Length}
	return breed.New(dialect{game}, machine, breed.Options{}, examples)
}

type dialect struct{ game *koth.Game }

func (dialect) Program(warrior *koth.Warrior) lines.Program {
	p := lines.Program{Lines: make([]lines.Line, len(warrior.Instructions()))}
	for at, in := range warrior.Instructions() {
		p.Lines[at] = newLine(in.Op, operand(in.AMode, int(in.A)), operand(in.BMode, int(in.B)))
	}
	return p
}

func (d dialect) Warrior(p lines.Program) *koth.Warrior {
	instructions := make([]koth.Instruction, len(p.Lines))
	for at, line := range p.Lines {
		a, b := line.Operands[lines.A], line.Operands[lines.B]
		instructions[at] = koth.Instruction{
			Op:    koth.Opcode(line.Opcode),
			AMode: koth.Mode(a.Mode), A: int32(a.Value),
			BMode: koth.Mode(b.Mode), B: int32(b.Value),
		}
	}
	warrior, err := d.game.NewWarrior(instructions)
	if err != nil {
		panic("kothcodec bred an illegal warrior: " + err.Error())
	}
	return warrior
}

// Repair only wraps the fields at 32 bits. Reducing them to the core's size
// would change what JMZ and CMP see.
func (dialect) Repair(line lines.Line) lines.Line {
	for side, operand := range line.Operands {
		line.Operands[side].Value = int(int32(operand.Value))
	}
	return line
}

func newLine(op koth.Opcode, a, b lines.Operand) lines.Line {
	return lines.Line{Opcode: uint8(op), Operands: [2]lines.Operand{a, b}}
}

func operand(mode koth.Mode, value int) lines.Operand {
	return lines.Operand{Mode: uint8(mode), Value: value}
}

type addressing struct{}

func (addressing) Anchor(line lines.Line, side lines.Side) lines.Anchor {
	switch {
	case isIgnored(koth.Opcode(line.Opcode), side):
		return lines.Number
	case koth.Mode(line.Operands[side].Mode) == koth.Immediate:
		return lines.Absolute
	}
	return lines.Relative
}

func (addressing) Pointer(line lines.Line, side lines.Side) (lines.Side, bool) {
	return side, koth.Mode(line.Operands[side].Mode) == koth.Indirect && !isIgnored(koth.Opcode(line.Opcode), side)
}

// isIgnored says whether an opcode makes no use of the cell that an operand finds.
func isIgnored(op koth.Opcode, side lines.Side) bool {
	return op == koth.DAT || op == koth.JMP && side == lines.B
}
