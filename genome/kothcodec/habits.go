package kothcodec

import (
	"github.com/evolve/evolve/genome/internal/breed"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/koth"
)

func (dialect) Habits() []breed.Habit {
	// The modes are immediate, relative and indirect.
	own, anywhere := draw.Weights{2, 8, 1}, draw.Weights{2, 3, 5}
	// A change that does nothing costs the most battles to tell from a gain.
	unused := draw.Weights{0, 1, 0}
	habit := func(weight float64, a, b draw.Weights) breed.Habit {
		return breed.Habit{Weight: weight, Modifiers: draw.Weights{1}, Modes: [2]draw.Weights{a, b}}
	}
	return []breed.Habit{
		koth.DAT: habit(3, unused, unused),
		koth.MOV: habit(10, own, anywhere),
		koth.ADD: habit(3, own, own),
		koth.SUB: habit(1, own, own),
		koth.JMP: habit(2, own, unused),
		koth.JMZ: habit(2, own, anywhere),
		koth.CMP: habit(1, anywhere, anywhere),
	}
}

func (dialect) Kinds(opcode uint8, side lines.Side, mode uint8) draw.Weights {
	// The order is Self, Previous, Next, Back, Ahead, Near, Far, Echo.
	switch op := koth.Opcode(opcode); {
	case isIgnored(op, side) && side == lines.A:
		// ADD changes both fields, so most steps must leave A alone.
		return draw.Weights{10, .5, .5, .5, .5, .5, 3, 2}
	case isIgnored(op, side):
		return draw.Weights{1, 1, 1, .5, .5, 1, 10, 2}
	case (op == koth.JMP || op == koth.JMZ) && side == lines.A:
		return draw.Weights{.2, 3, .2, 10, 2, .1, .2, .1}
	case op == koth.ADD || op == koth.SUB:
		return draw.Weights{.5, 2, 2, 3, 5, .5, .5, .2}
	case op == koth.MOV && side == lines.A:
		return draw.Weights{.3, .5, 1, 1, 6, 4, 1, .2}
	case koth.Mode(mode) == koth.Indirect:
		return draw.Weights{.5, 3, 3, 3, 3, 1, 2, 2}
	}
	return draw.Weights{.2, .3, .3, .3, .3, 2, 10, 3}
}
