package redcode

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/evolve/evolve/sim"
)

// A role is what a line is for, going by another that points at it. Of several,
// the highest names it.
type role int

const (
	dataRole role = iota + 1
	patchedRole
	copiedRole
	stepRole
	bombRole
	pointerRole
	skipRole
	childRole
	loopRole
	startRole
)

var roleNames = [...]string{
	dataRole: "data", patchedRole: "patched", copiedRole: "copied", stepRole: "step", bombRole: "bomb",
	pointerRole: "ptr", skipRole: "skip", childRole: "child", loopRole: "loop", startRole: "start",
}

// PrintLabelled is like [Game.Print], but in columns, and with labels that say what
// lines are for: loop, bomb, ptr.
func (g *Game) PrintLabelled(warrior sim.Warrior, header sim.Header) string {
	w := warrior.(*Warrior)
	if len(w.instructions) == 0 {
		return g.Print(w, header)
	}
	var source strings.Builder
	mailed := header != sim.Header{}
	if mailed {
		source.Write(append(g.appendHeader(nil, header), '\n'))
	}
	labels, start := w.labels(), strconv.Itoa(w.start)
	if w.start < len(labels) {
		start = labels[w.start]
	}
	const leastWidth, padding = 8, 1
	columns := tabwriter.NewWriter(&source, leastWidth, 0, padding, ' ', 0)
	if !g.rules.ICWS88 {
		fmt.Fprintf(columns, "\torg\t%s\n", start)
		if w.hasPIN {
			fmt.Fprintf(columns, "%s", appendDirective(nil, "\tpin\t", w.pin))
		}
	}
	for line, in := range w.instructions {
		opcode := in.Op.String()
		if !g.rules.ICWS88 {
			opcode += "." + in.Modifier.String()
		}
		a, b := w.spellOperand(line, 0, labels), w.spellOperand(line, 1, labels)
		fmt.Fprintf(columns, "%s\t%s\t%s,\t%s\n", labels[line], strings.ToLower(opcode), a, b)
	}
	if g.rules.ICWS88 {
		fmt.Fprintf(columns, "\tend\t%s\n", start)
	} else if mailed {
		fmt.Fprint(columns, "\tend\n")
	}
	columns.Flush()
	return source.String()
}

// operand gives the A-operand for side 0, and the B-operand for side 1.
func (in Instruction) operand(side int) (Mode, uint16) {
	if side == 0 {
		return in.AMode, in.A
	}
	return in.BMode, in.B
}

func (w *Warrior) spellOperand(line, side int, labels []string) string {
	mode, field := w.instructions[line].operand(side)
	sign := strings.TrimPrefix(mode.String(), Direct.String())
	if target, ok := w.pointedAt(line, side); ok {
		return sign + labels[target]
	}
	return sign + strconv.Itoa(Signed(field, w.coreSize))
}

// pointedAt gives the other line that an operand means, unless it is just a number.
func (w *Warrior) pointedAt(line, side int) (target int, ok bool) {
	in := w.instructions[line]
	mode, field := in.operand(side)
	target = (line + int(field)) % w.coreSize
	switch {
	case mode == Immediate, target == line, target >= len(w.instructions):
		return 0, false
	case in.Op == DAT: // a bomb's fields are meant for where it lands
		return 0, false
	case mode != Direct:
		return target, true
	case side == 0: // SPL 1 doubles the processes, whatever comes next
		return target, in.Op != NOP && (in.Op != SPL || field != 1)
	}
	return target, in.Op != NOP && in.Op != JMP && in.Op != SPL
}

func (w *Warrior) roleOf(line, side, target int) role {
	in, pointed := w.instructions[line], w.instructions[target].Op
	mode, _ := in.operand(side)
	jumps := in.Op == JMP || in.Op == JMZ || in.Op == JMN || in.Op == DJN
	computes := in.Op >= ADD && in.Op <= MOD
	switch {
	case mode != Direct:
		return pointerRole
	case side == 1 && (in.Op == MOV || in.Op == DJN || in.Op == LDP || computes):
		return patchedRole
	case side == 1:
		return dataRole
	case in.Op == SPL:
		return childRole
	case jumps && target < line:
		return loopRole
	case jumps:
		return skipRole
	case computes:
		return stepRole
	case in.Op == MOV && (pointed == DAT || pointed == SPL):
		return bombRole
	case in.Op == MOV:
		return copiedRole
	}
	return dataRole
}

// labels names the start and each line that is pointed at.
func (w *Warrior) labels() []string {
	roles := make([]role, len(w.instructions))
	if w.start < len(roles) {
		roles[w.start] = startRole
	}
	for line := range w.instructions {
		for side := range 2 {
			if target, ok := w.pointedAt(line, side); ok {
				roles[target] = max(roles[target], w.roleOf(line, side, target))
			}
		}
	}
	labels, counts := make([]string, len(roles)), map[role]int{}
	for line, role := range roles {
		labels[line] = roleNames[role]
		counts[role]++
		if role != 0 && counts[role] > 1 {
			labels[line] += strconv.Itoa(counts[role])
		}
	}
	return labels
}
