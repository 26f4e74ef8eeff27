package redcodec

import (
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

// allows says whether evolution may use an opcode.
func (d *dialect) allows(op redcode.Opcode) bool {
	switch op {
	case redcode.LDP, redcode.STP:
		return d.rules.EvolvePSpace && !d.rules.ICWS88
	case redcode.MUL, redcode.DIV, redcode.MOD, redcode.SEQ, redcode.SNE, redcode.NOP:
		return !d.rules.ICWS88
	}
	return true
}

func (d *dialect) Repair(line lines.Line) lines.Line {
	in := d.instruction(line)
	if !d.allows(in.Op) {
		in.Op = redcode.MOV
	}
	if d.rules.ICWS88 {
		in = to88(in)
	}
	return d.line(in)
}

// to88 finds the nearest modes that '88 allows, and the modifier that they imply.
func to88(in redcode.Instruction) redcode.Instruction {
	in.AMode, in.BMode = mode88(in.Op, in.AMode), mode88(in.Op, in.BMode)
	if isJump(in.Op) && in.AMode == redcode.Immediate {
		in.AMode, in.A = redcode.Direct, 0
	}
	if !isJump(in.Op) && in.Op != redcode.DAT && in.Op != redcode.SLT && in.BMode == redcode.Immediate {
		in.BMode = redcode.Direct
	}
	in.Modifier = in.DefaultModifier()
	return in
}

func mode88(op redcode.Opcode, mode redcode.Mode) redcode.Mode {
	switch {
	case mode == redcode.PredecrementA, mode == redcode.PredecrementB,
		mode == redcode.PostincrementA, mode == redcode.PostincrementB:
		return redcode.PredecrementB
	case op == redcode.DAT:
		return redcode.Immediate
	case mode == redcode.IndirectA:
		return redcode.IndirectB
	}
	return mode
}
