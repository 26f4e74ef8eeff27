// Package redcodec breeds Redcode warriors.
//
// The genome is the list of instructions and the line that starts. Operators
// change a part of a line, or rearrange lines while references and the start
// follow them. Every child is repaired to be legal under the game's rules: '88
// instructions only under '88, and P-space only where evolution may use it.
//
// Random warriors come from a chain of the roles that lines play (sketch.go), and single
// lines from each opcode's habits (habits.go) blended with those of the examples.
// docs/operators.md describes both.
package redcodec

import (
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/breed"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

// shortestJoin is the least length with room for two warriors in one.
const shortestJoin = 10

// New makes the codec for a game. The examples must be of that game.
func New(game *redcode.Game, examples genome.Examples) genome.Codec {
	rules := game.Rules()
	machine := lines.Machine{Addressing: addressing{}, CoreSize: rules.CoreSize, MaxLength: rules.Length}
	options := breed.Options{Modifiers: !rules.ICWS88, Start: true}
	if rules.Length >= shortestJoin {
		options.Fork = new(newLine(redcode.SPL, redcode.ModB, direct(0), direct(0)))
	}
	return breed.New(&dialect{game, rules, machine}, machine, options, examples)
}

type dialect struct {
	game    *redcode.Game
	rules   redcode.Rules
	machine lines.Machine
}

func (d *dialect) Program(warrior *redcode.Warrior) lines.Program {
	p := lines.Program{Lines: make([]lines.Line, len(warrior.Instructions()))}
	for at, in := range warrior.Instructions() {
		p.Lines[at] = d.line(in)
	}
	// Source may start outside its own lines, but a genome does not.
	if warrior.Start() < len(p.Lines) {
		p.Start = warrior.Start()
	}
	return p
}

func (d *dialect) Warrior(p lines.Program) *redcode.Warrior {
	instructions := make([]redcode.Instruction, len(p.Lines))
	for at, line := range p.Lines {
		instructions[at] = d.instruction(line)
	}
	warrior, err := d.game.NewWarrior(instructions, p.Start)
	if err != nil {
		panic("redcodec bred an illegal warrior: " + err.Error())
	}
	return warrior
}

func (d *dialect) line(in redcode.Instruction) lines.Line {
	return newLine(in.Op, in.Modifier,
		operand(in.AMode, d.machine.Offset(int(in.A))), operand(in.BMode, d.machine.Offset(int(in.B))))
}

func (d *dialect) instruction(line lines.Line) redcode.Instruction {
	a, b := line.Operands[lines.A], line.Operands[lines.B]
	return redcode.Instruction{
		Op: redcode.Opcode(line.Opcode), Modifier: redcode.Modifier(line.Modifier),
		AMode: redcode.Mode(a.Mode), A: redcode.Reduce(a.Value, d.rules.CoreSize),
		BMode: redcode.Mode(b.Mode), B: redcode.Reduce(b.Value, d.rules.CoreSize),
	}
}

func newLine(op redcode.Opcode, modifier redcode.Modifier, a, b lines.Operand) lines.Line {
	return lines.Line{Opcode: uint8(op), Modifier: uint8(modifier), Operands: [2]lines.Operand{a, b}}
}

func operand(mode redcode.Mode, value int) lines.Operand {
	return lines.Operand{Mode: uint8(mode), Value: value}
}

type addressing struct{}

func (addressing) Anchor(line lines.Line, side lines.Side) lines.Anchor {
	op, field := redcode.Opcode(line.Opcode), line.Operands[side]
	switch mode := redcode.Mode(field.Mode); {
	case mode == redcode.Immediate, mode == redcode.Direct && isIgnored(op, side):
		return lines.Number
	case op == redcode.DAT:
		// A bomb's fields are meant for where it lands.
		return lines.Number
	case op == redcode.SPL && mode == redcode.Direct && field.Value == 1:
		// This means "twice the processes", whatever line comes next.
		return lines.Number
	}
	return lines.Relative
}

func (addressing) Pointer(line lines.Line, side lines.Side) (lines.Side, bool) {
	if redcode.Opcode(line.Opcode) == redcode.DAT {
		return 0, false
	}
	switch redcode.Mode(line.Operands[side].Mode) {
	case redcode.IndirectA, redcode.PredecrementA, redcode.PostincrementA:
		return lines.A, true
	case redcode.IndirectB, redcode.PredecrementB, redcode.PostincrementB:
		return lines.B, true
	}
	return 0, false
}

// isIgnored says whether an opcode that runs makes no use of the cell that an operand finds.
func isIgnored(op redcode.Opcode, side lines.Side) bool {
	return op == redcode.NOP || side == lines.B && (op == redcode.JMP || op == redcode.SPL)
}

func isJump(op redcode.Opcode) bool {
	return op == redcode.JMP || op == redcode.JMZ || op == redcode.JMN || op == redcode.DJN || op == redcode.SPL
}
