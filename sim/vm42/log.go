package vm42

import (
	"fmt"
	"io"

	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// Show chooses the lines of a log. The first five bits are those of the school's -v.
type Show uint

// The kinds of line.
const (
	ShowLives  Show = 1 << iota
	ShowCycles      // each cycle, and each change of cycle-to-die
	ShowOperations
	ShowDeaths
	ShowMoves
	ShowAff
	ShowCycleToDie // its changes alone

	ShowAll = 1<<iota - 1
)

// A logger writes the school's log. Its zero value writes nothing.
type logger struct {
	out     io.Writer
	show    Show
	players []Player
	err     error // the first failure to write
}

func (l *logger) shows(kind Show) bool { return l.show&kind != 0 && l.err == nil }

func (l *logger) printf(kind Show, format string, args ...any) {
	if l.shows(kind) {
		_, l.err = fmt.Fprintf(l.out, format, args...)
	}
}

func (l *logger) alive(seat int) {
	if l.shows(ShowLives) && seat != referee.Nobody {
		l.printf(ShowLives, "Player %d (%s) is said to be alive\n", l.players[seat].Number, l.players[seat].Name())
	}
}

// operation describes an instruction whose arguments stand for a, b and c.
func (l *logger) operation(p *process, in *isa.Instruction, a, b, c int32) {
	if !l.shows(ShowOperations) {
		return
	}
	line := func(format string, args ...any) {
		l.printf(ShowOperations, "P% 5d | %s %s\n", p.id, in.Op, fmt.Sprintf(format, args...))
	}
	access := func(verb string, base, index int32, sum string, address int32) {
		l.printf(ShowOperations, "       | -> %s %d + %d = %d (with %s %d)\n", verb, base, index, base+index, sum, address)
	}
	switch spelt := in.Args; in.Op {
	case isa.Live:
		line("%d", a)
	case isa.Ld, isa.Lld:
		line("%d r%d", a, spelt[1])
	case isa.St:
		line("r%d %d", spelt[0], spelt[1])
	case isa.Add, isa.Sub:
		line("r%d r%d r%d", spelt[0], spelt[1], spelt[2])
	case isa.And, isa.Or, isa.Xor:
		line("%d %d r%d", a, b, spelt[2])
	case isa.Zjmp:
		if p.carry {
			line("%d OK", a)
		} else {
			line("%d FAILED", a)
		}
	case isa.Ldi:
		line("%d %d r%d", a, b, spelt[2])
		access("load from", a, b, "pc and mod", p.pc+(a+b)%isa.IndexMod)
	case isa.Lldi:
		line("%d %d r%d", a, b, spelt[2])
		access("load from", a, b, "pc", p.pc+a+b)
	case isa.Sti:
		line("r%d %d %d", spelt[0], b, c)
		access("store to", b, c, "pc and mod", p.pc+(b+c)%isa.IndexMod)
	case isa.Fork:
		line("%d (%d)", a, p.pc+a%isa.IndexMod)
	case isa.Lfork:
		line("%d (%d)", a, p.pc+a)
	}
}
