package redcodec

import (
	"github.com/evolve/evolve/genome/internal/breed"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

func (d *dialect) Habits() []breed.Habit {
	var (
		//                        F  A  B AB BA  X  I
		wholeCell = draw.Weights{1, 1, 1, 1, 1, 1, 24}
		someField = draw.Weights{6, 3, 2, 5, 2, 3, 1}
		anyNumber = draw.Weights{8, 3, 4, 1, 1, 1, 2}
		// A change that does nothing costs the most battles to tell from a gain.
		unusedF = draw.Weights{1, 0, 0, 0, 0, 0, 0}
		unusedB = draw.Weights{0, 0, 1, 0, 0, 0, 0}

		//                     $  #  @  <  >  *  {  }
		source = draw.Weights{6, 4, 1, 2, 2, 1, 2, 2}
		target = draw.Weights{3, .2, 2, 3, 3, 2, 3, 3}
		amount = draw.Weights{6, 8, 1, 1, 1, 1, 1, 1}
		number = draw.Weights{12, 2, 2, 1, 1, 1, 1, 1}
		jump   = draw.Weights{20, 1, 2, 1, 1, 1, 1, 1}
		split  = draw.Weights{10, 8, 3, 1, 1, 1, 1, 1}
		probe  = draw.Weights{5, 1, 3, 1, 1, 2, 1, 1}
		// An operand that is otherwise unused can still change a cell in passing.
		sideAttack = draw.Weights{1, 2, .5, 3, 3, .5, 3, 3}
	)
	habit := func(weight float64, modifiers, a, b draw.Weights) breed.Habit {
		return breed.Habit{Weight: weight, Modifiers: modifiers, Modes: [2]draw.Weights{a, b}}
	}
	habits := []breed.Habit{
		redcode.DAT: habit(6, unusedF, sideAttack, sideAttack),
		redcode.MOV: habit(42, wholeCell, source, target),
		redcode.ADD: habit(6, someField, amount, number),
		redcode.SUB: habit(2, someField, amount, number),
		redcode.MUL: habit(.7, someField, amount, number),
		redcode.DIV: habit(.2, someField, amount, number),
		redcode.MOD: habit(.2, someField, amount, number),
		redcode.JMP: habit(4, unusedB, jump, sideAttack),
		redcode.JMZ: habit(2, anyNumber, jump, probe),
		redcode.JMN: habit(1.5, anyNumber, jump, probe),
		redcode.DJN: habit(8, anyNumber, jump, sideAttack),
		redcode.SPL: habit(20, unusedB, split, sideAttack),
		redcode.SLT: habit(.4, someField, amount, number),
		redcode.CMP: habit(.5, wholeCell, probe, probe),
		redcode.SEQ: habit(.5, wholeCell, probe, probe),
		redcode.SNE: habit(1, wholeCell, probe, probe),
		redcode.NOP: habit(.3, unusedF, sideAttack, sideAttack),
		redcode.LDP: habit(.2, someField, amount, number),
		redcode.STP: habit(.3, someField, amount, amount),
	}
	for op := range redcode.Opcodes {
		if !d.allows(op) {
			habits[op].Weight = 0
		}
	}
	return habits
}

func (*dialect) Kinds(opcode uint8, side lines.Side, modeNumber uint8) draw.Weights {
	op, mode := redcode.Opcode(opcode), redcode.Mode(modeNumber)
	isArithmetic := op >= redcode.ADD && op <= redcode.MOD
	// The order is Self, Previous, Next, Back, Ahead, Near, Far, Echo.
	switch {
	case mode == redcode.Immediate:
		return draw.Weights{1, .5, 1.5, .5, .5, 1, 10, 3}
	case op == redcode.SPL && side == lines.A && mode == redcode.Direct:
		return draw.Weights{2, 1, 6, 1, 2, .3, 2, .5}
	case isJump(op) && side == lines.A && mode == redcode.Direct:
		return draw.Weights{.5, 4, .2, 9, 1, .3, 1, .3}
	case isJump(op) && side == lines.A:
		return draw.Weights{6, 2, 1, 2, 1, .3, 1, .3}
	case isArithmetic:
		return draw.Weights{1, 3, 3, 3, 3, 1, 1, .3}
	case op == redcode.MOV && side == lines.A && mode == redcode.Direct:
		return draw.Weights{.5, 1, 1, 3, 5, 2, 2, .5}
	case mode == redcode.Direct:
		return draw.Weights{.5, .5, 1, .5, .5, 1, 8, 2}
	}
	return draw.Weights{1, 2.5, 1.5, 3, 2, 1.5, 8, 1.5}
}
