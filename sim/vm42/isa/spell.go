package isa

import (
	"strconv"
	"strings"
)

// maxSpeltRegister is the highest register that source can name, although the
// machine has only sixteen.
const maxSpeltRegister = 99

// Parse reads the instruction that begins code, if the school's assembler could
// have written those bytes.
func Parse(code string) (in Instruction, ok bool) {
	var window [MaxSize]byte
	copy(window[:], code)
	op := Opcode(window[0])
	if !op.Known() {
		return in, false
	}
	in = Decode(op, &window)
	for n := range op.Arity() {
		if !op.Allows(n, in.Kinds[n]) || in.Kinds[n] == Register && in.Args[n] > maxSpeltRegister {
			return in, false
		}
	}
	surplusBits := op.isCoded() && window[1]<<(2*op.Arity()) != 0
	return in, !surplusBits && in.Size() <= len(code)
}

// Spell gives the instruction as source. An argument with a label is spelt with
// that in place of its number.
func (in *Instruction) Spell(labels [3]string) string {
	args := make([]string, in.Op.Arity())
	for n := range args {
		value := strconv.Itoa(int(in.Args[n]))
		if labels[n] != "" {
			value = ":" + labels[n]
		}
		args[n] = [...]string{Absent: "?", Register: "r" + value, Direct: "%" + value, Indirect: value}[in.Kinds[n]]
	}
	return in.Op.String() + " " + strings.Join(args, ", ")
}

// Address finds the argument that says where, from its own opcode, the
// instruction jumps, reads or writes. With an index in a register, it is the base.
func (in *Instruction) Address() (argument int, ok bool) {
	for n := range in.Op.Arity() {
		if in.Op.Width(in.Kinds[n]) == 2 {
			return n, true
		}
	}
	return 0, false
}
