package koth

import "strconv"

// An Opcode says what an instruction does.
type Opcode uint8

// The opcodes. DAT is zero, so that a zeroed core is an empty one.
const (
	DAT Opcode = iota
	MOV
	ADD
	SUB
	JMP
	JMZ
	CMP

	// Opcodes is how many there are.
	Opcodes = iota
)

func (o Opcode) String() string {
	return [Opcodes]string{"DAT", "MOV", "ADD", "SUB", "JMP", "JMZ", "CMP"}[o]
}

// A Mode says how a field becomes an address.
type Mode uint8

// The modes. Immediate is zero, so that an empty cell is DAT #0 #0.
const (
	// Immediate, #X, counts from the load address of the side that is running.
	Immediate Mode = iota
	// Relative, X, counts from the instruction.
	Relative
	// Indirect, @X, counts from the instruction to a pointer, and then on by the
	// pointer's A field (for an A operand) or B field (for a B operand).
	Indirect

	// Modes is how many there are.
	Modes = iota
)

// String is the mode's prefix in source.
func (m Mode) String() string { return [Modes]string{"#", "", "@"}[m] }

// An Instruction is a line of a warrior, and the content of a cell.
type Instruction struct {
	Op           Opcode
	AMode, BMode Mode
	// The fields wrap at 32 bits and are never reduced to the core's size.
	A, B int32
}

// String is the instruction as a line of source: "MOV 3 #-1".
func (i Instruction) String() string { return string(i.appendSource(nil)) }

func (i Instruction) appendSource(line []byte) []byte {
	line = append(line, i.Op.String()...)
	line = append(append(line, ' '), i.AMode.String()...)
	line = strconv.AppendInt(line, int64(i.A), 10)
	line = append(append(line, ' '), i.BMode.String()...)
	return strconv.AppendInt(line, int64(i.B), 10)
}
