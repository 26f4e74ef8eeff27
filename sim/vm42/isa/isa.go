// Package isa is the instruction set of the 42 machine: its sixteen opcodes,
// and how an instruction is spelt in bytes.
//
// An instruction is an opcode, then a coding byte if the opcode has one, then
// its arguments, big-endian and signed. The coding byte gives the kind of each
// argument in a pair of bits, the first argument highest:
//
//	 7 6   5 4   3 2   1 0
//	first second third unused    01 register, 10 direct, 11 indirect
//
// A register takes one byte and an indirect two. A direct takes four, or two
// where it is an address. Any bytes decode to something: an instruction with a
// kind that its opcode does not allow, or a register outside r1 to r16, is not
// valid, and the machine steps over it.
package isa

import "encoding/binary"

// The sizes of the machine.
const (
	MemorySize = 4096
	IndexMod   = 512 // how far most instructions reach
	Registers  = 16
	MaxPlayers = 4
	MaxCode    = MemorySize / 6
	// MaxSize is the length of the longest instruction: three wide directs,
	// which no opcode allows.
	MaxSize = 14
)

// An Opcode is the first byte of an instruction.
type Opcode uint8

// The opcodes.
const (
	Live Opcode = 1 + iota
	Ld
	St
	Add
	Sub
	And
	Or
	Xor
	Zjmp
	Ldi
	Sti
	Fork
	Lld
	Lldi
	Lfork
	Aff
)

// A Kind says how an argument is read. Its value is its pair of coding bits.
type Kind uint8

// The kinds of argument.
const (
	Absent Kind = iota
	Register
	Direct
	Indirect
)

func (k Kind) String() string {
	return [...]string{"nothing", "a register", "a direct", "an indirect"}[k]
}

// The sets of kinds that an argument may have.
const (
	r = 1 << Register
	d = 1 << Direct
	i = 1 << Indirect
)

type spec struct {
	name       string
	cycles     int
	arity      int
	kinds      [3]uint8
	coded      bool
	directSize int
}

var specs = [...]spec{
	Live:  {"live", 10, 1, [3]uint8{d}, false, 4},
	Ld:    {"ld", 5, 2, [3]uint8{d | i, r}, true, 4},
	St:    {"st", 5, 2, [3]uint8{r, r | i}, true, 4},
	Add:   {"add", 10, 3, [3]uint8{r, r, r}, true, 4},
	Sub:   {"sub", 10, 3, [3]uint8{r, r, r}, true, 4},
	And:   {"and", 6, 3, [3]uint8{r | d | i, r | d | i, r}, true, 4},
	Or:    {"or", 6, 3, [3]uint8{r | d | i, r | d | i, r}, true, 4},
	Xor:   {"xor", 6, 3, [3]uint8{r | d | i, r | d | i, r}, true, 4},
	Zjmp:  {"zjmp", 20, 1, [3]uint8{d}, false, 2},
	Ldi:   {"ldi", 25, 3, [3]uint8{r | d | i, r | d, r}, true, 2},
	Sti:   {"sti", 25, 3, [3]uint8{r, r | d | i, r | d}, true, 2},
	Fork:  {"fork", 800, 1, [3]uint8{d}, false, 2},
	Lld:   {"lld", 10, 2, [3]uint8{d | i, r}, true, 4},
	Lldi:  {"lldi", 50, 3, [3]uint8{r | d | i, r | d, r}, true, 2},
	Lfork: {"lfork", 1000, 1, [3]uint8{d}, false, 2},
	Aff:   {"aff", 2, 1, [3]uint8{r}, true, 4},
}

// Known says that op is one of the sixteen. Its other methods need that.
func (op Opcode) Known() bool { return op-Live <= Aff-Live }

// String is the mnemonic.
func (op Opcode) String() string { return specs[op].name }

// Cycles is how long the instruction takes.
func (op Opcode) Cycles() int { return specs[op].cycles }

// Arity is how many arguments it takes.
func (op Opcode) Arity() int { return specs[op].arity }

// isCoded says that a coding byte follows the opcode.
func (op Opcode) isCoded() bool { return specs[op].coded }

// Allows says whether an argument, counted from 0, may be of a kind.
func (op Opcode) Allows(argument int, kind Kind) bool {
	return specs[op].kinds[argument]>>kind&1 != 0
}

// Width is how many bytes an argument of a kind takes.
func (op Opcode) Width(kind Kind) int {
	return [...]int{Register: 1, Direct: specs[op].directSize, Indirect: 2}[kind]
}

// An Instruction is an opcode with its arguments.
type Instruction struct {
	Op    Opcode
	Kinds [3]Kind
	Args  [3]int32
}

// Decode reads the instruction that begins window as if its opcode were op,
// since a process keeps the opcode that it latched.
func Decode(op Opcode, window *[MaxSize]byte) Instruction {
	in := Instruction{Op: op}
	coding, field := byte(Direct<<6), window[1:]
	if op.isCoded() {
		coding, field = window[1], window[2:]
	}
	for n := range op.Arity() {
		in.Kinds[n] = Kind(coding >> (6 - 2*n) & 3)
		width := op.Width(in.Kinds[n])
		switch width {
		case 1:
			in.Args[n] = int32(field[0])
		case 2:
			in.Args[n] = int32(int16(binary.BigEndian.Uint16(field)))
		case 4:
			in.Args[n] = int32(binary.BigEndian.Uint32(field))
		}
		field = field[width:]
	}
	return in
}

// Valid says that the machine would carry the instruction out.
func (in *Instruction) Valid() bool {
	for n := range in.Op.Arity() {
		if !in.Op.Allows(n, in.Kinds[n]) || in.Kinds[n] == Register && (in.Args[n] < 1 || in.Args[n] > Registers) {
			return false
		}
	}
	return true
}

// Offset is where an argument lies, in bytes from the opcode.
func (in *Instruction) Offset(argument int) int {
	offset := 1
	if in.Op.isCoded() {
		offset++
	}
	for _, kind := range in.Kinds[:argument] {
		offset += in.Op.Width(kind)
	}
	return offset
}

// Size is its length in bytes.
func (in *Instruction) Size() int { return in.Offset(in.Op.Arity()) }

// Append adds its bytes to code. An argument too wide for its field is truncated.
func (in *Instruction) Append(code []byte) []byte {
	code = append(code, byte(in.Op))
	if in.Op.isCoded() {
		code = append(code, byte(in.Kinds[0]<<6|in.Kinds[1]<<4|in.Kinds[2]<<2))
	}
	for n := range in.Op.Arity() {
		for shift := 8 * (in.Op.Width(in.Kinds[n]) - 1); shift >= 0; shift -= 8 {
			code = append(code, byte(in.Args[n]>>shift))
		}
	}
	return code
}
