package koth

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim"
)

// labelStems say what a line is for, going by another that points at it. Of several,
// the last names it.
var labelStems = []string{"", "value", "patched", "copied", "step", "bomb", "ptr", "skip", "loop"}

// PrintLabelled is like [Game.Print], but with labels that say what lines are for.
// The official controller takes them.
func (g *Game) PrintLabelled(warrior sim.Warrior, _ sim.Header) string {
	w := warrior.(*Warrior)
	labels := w.labels()
	width := len(slices.MaxFunc(labels, func(a, b string) int { return len(a) - len(b) }))
	var source strings.Builder
	for line, in := range w.instructions {
		if width > 0 {
			fmt.Fprintf(&source, "%-*s ", width, labels[line])
		}
		source.WriteString(in.Op.String())
		for side := range 2 {
			mode, field := in.operand(side)
			spelt := strconv.Itoa(field)
			if target, ok := w.pointedAt(line, side); ok {
				spelt = labels[target]
			}
			source.WriteString(" " + mode.String() + spelt)
		}
		source.WriteString("\n")
	}
	return source.String()
}

// operand gives the A operand for side 0, and the B operand for side 1.
func (i Instruction) operand(side int) (Mode, int) {
	if side == 0 {
		return i.AMode, int(i.A)
	}
	return i.BMode, int(i.B)
}

// pointedAt gives the other line that an operand means, unless it is just a number.
func (w *Warrior) pointedAt(line, side int) (target int, ok bool) {
	in := w.instructions[line]
	mode, target := in.operand(side)
	if mode != Immediate {
		target += line
	}
	ignored := in.Op == DAT || in.Op == JMP && side == 1
	return target, !ignored && target != line && target >= 0 && target < len(w.instructions)
}

func (w *Warrior) stemOf(line, side, target int) string {
	in := w.instructions[line]
	switch mode, _ := in.operand(side); {
	case mode == Indirect:
		return "ptr"
	case in.Op == CMP, in.Op == JMZ && side == 1:
		return "value"
	case side == 1:
		return "patched"
	case in.Op == ADD, in.Op == SUB:
		return "step"
	case in.Op == MOV && w.instructions[target].Op == DAT:
		return "bomb"
	case in.Op == MOV:
		return "copied"
	case target < line:
		return "loop"
	}
	return "skip"
}

// labels names each line that is pointed at.
func (w *Warrior) labels() []string {
	stems := make([]int, len(w.instructions))
	for line := range w.instructions {
		for side := range 2 {
			if target, ok := w.pointedAt(line, side); ok {
				stems[target] = max(stems[target], slices.Index(labelStems, w.stemOf(line, side, target)))
			}
		}
	}
	labels, counts := make([]string, len(stems)), map[int]int{}
	for line, stem := range stems {
		labels[line] = labelStems[stem]
		if counts[stem]++; stem != 0 && counts[stem] > 1 {
			labels[line] += strconv.Itoa(counts[stem])
		}
	}
	return labels
}
