package redcode

import "fmt"

// An Opcode says what an instruction does.
type Opcode uint8

// The opcodes. CMP and SEQ act alike, but are different words to SEQ.I.
const (
	DAT Opcode = iota
	MOV
	ADD
	SUB
	MUL
	DIV
	MOD
	JMP
	JMZ
	JMN
	DJN
	SPL
	SLT
	CMP
	SEQ
	SNE
	NOP
	LDP
	STP
	// Opcodes counts them: for op := range Opcodes.
	Opcodes
)

func (o Opcode) String() string {
	return [Opcodes]string{
		"DAT", "MOV", "ADD", "SUB", "MUL", "DIV", "MOD", "JMP", "JMZ", "JMN",
		"DJN", "SPL", "SLT", "CMP", "SEQ", "SNE", "NOP", "LDP", "STP",
	}[o]
}

// A Modifier says which fields an instruction works on.
type Modifier uint8

// The modifiers.
const (
	ModF Modifier = iota
	ModA
	ModB
	ModAB
	ModBA
	ModX
	ModI
	// Modifiers counts them.
	Modifiers
)

func (m Modifier) String() string {
	return [Modifiers]string{"F", "A", "B", "AB", "BA", "X", "I"}[m]
}

// A Mode says how an operand finds its cell.
type Mode uint8

// The addressing modes.
const (
	Direct         Mode = iota // $
	Immediate                  // #
	IndirectB                  // @
	PredecrementB              // <
	PostincrementB             // >
	IndirectA                  // *
	PredecrementA              // {
	PostincrementA             // }
	// Modes counts them.
	Modes
)

// modeSigns spells the modes, in their order.
const modeSigns = "$#@<>*{}"

func (m Mode) String() string { return modeSigns[m : m+1] }

// An Instruction is the content of one cell. A and B are reduced modulo the
// core size. The zero value is an empty cell, DAT.F $0, $0.
type Instruction struct {
	Op           Opcode
	Modifier     Modifier
	AMode, BMode Mode
	A, B         uint16
}

// Format spells the instruction with small signed numbers: "MOV.I $0, $-1".
func (in Instruction) Format(coreSize int) string {
	return fmt.Sprintf("%v.%v %v%d, %v%d", in.Op, in.Modifier,
		in.AMode, Signed(in.A, coreSize), in.BMode, Signed(in.B, coreSize))
}

// Reduce brings any number into the range of a field.
func Reduce(number, coreSize int) uint16 {
	return uint16((number%coreSize + coreSize) % coreSize)
}

// Signed is the number nearest to zero that a field stands for.
func Signed(field uint16, coreSize int) int {
	if int(field) > coreSize/2 {
		return int(field) - coreSize
	}
	return int(field)
}

// DefaultModifier is the modifier that the instruction gets when its source
// names none, as all '88 source does.
func (in Instruction) DefaultModifier() Modifier {
	switch in.Op {
	case DAT, NOP:
		return ModF
	case JMP, JMZ, JMN, DJN, SPL:
		return ModB
	}
	switch {
	case in.AMode == Immediate:
		return ModAB
	case in.BMode == Immediate, in.Op == SLT, in.Op == LDP, in.Op == STP:
		return ModB
	case in.Op == MOV, in.Op == CMP, in.Op == SEQ, in.Op == SNE:
		return ModI
	}
	return ModF
}

// legal88 reports whether '88 source can spell the instruction.
func (in Instruction) legal88() bool {
	if in.AMode > PredecrementB || in.BMode > PredecrementB || in.Modifier != in.DefaultModifier() {
		return false
	}
	switch in.Op {
	case DAT:
		return (in.AMode == Immediate || in.AMode == PredecrementB) &&
			(in.BMode == Immediate || in.BMode == PredecrementB)
	case MOV, ADD, SUB, CMP:
		return in.BMode != Immediate
	case JMP, JMZ, JMN, DJN, SPL:
		return in.AMode != Immediate
	}
	// The standard bars an immediate B-operand here too, but pMARS allows it.
	return in.Op == SLT
}

// word packs all of an instruction but its numbers:
//
//	13     9 8      6 5    3 2    0
//	| opcode |modifier|A-mode|B-mode|
func (in Instruction) word() uint16 {
	return uint16(in.Op)<<9 | uint16(in.Modifier)<<6 | uint16(in.AMode)<<3 | uint16(in.BMode)
}

func fromWord(word, a, b uint16) Instruction {
	return Instruction{Opcode(word >> 9), Modifier(word >> 6 & 7), Mode(word >> 3 & 7), Mode(word & 7), a, b}
}
