package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim/vm42"
	"github.com/evolve/evolve/sim/vm42/isa"
)

const usage = `usage: corewar [-dump N] [-v] [-n NUMBER] champion.cor ...

Plays one to four champions, given as .cor or .s files.

  -dump N     print memory after cycle N, 32 bytes a row, and stop
  -d N        the same with 64 bytes a row, as the school's machine prints it
  -s N        print memory after every N cycles, and wait for Enter each time
  -v          show lives, changes of cycle-to-die and operations
  -v BITS     show the sum of: 1 lives, 2 cycles, 4 operations, 8 deaths, 16 moves
  -a          show what aff prints
  -logs       show everything
  -n NUMBER   give the next champion this number; players sit in order of number
  -rules R    vm42 (the school's machine, the default) or vm42-short
  -visual     watch the battle in the terminal
  -version    print the version

A battle that passes 2,000,000 processes at once stops with an error.
`

var (
	errHelp    = errors.New("help was asked for")
	errVersion = errors.New("the version was asked for")
)

// schoolRowBytes is the width of the dumps of -d and -s.
const schoolRowBytes = 64

// An entrant is a champion's file and its player's number, which is 0 until chosen.
type entrant struct {
	path   string
	number int
}

type options struct {
	rules    vm42.Rules
	entrants []entrant
	until    int
	rowBytes int // of the dump
	period   int // between the dumps of -s
	show     vm42.Show
	visual   bool
}

// A parser reads arguments by hand, since -n depends on its position and the
// value of -v is optional.
type parser struct {
	options
	rest       []string
	nextNumber int
	bareV      bool
}

func parseOptions(args []string) (options, error) {
	p := parser{options: options{rules: vm42.Presets()["vm42"], until: vm42.ToTheEnd}, rest: args}
	for len(p.rest) > 0 {
		if arg := p.take(); !strings.HasPrefix(arg, "-") {
			p.entrants, p.nextNumber = append(p.entrants, entrant{arg, p.nextNumber}), 0
		} else if err := p.readFlag("-" + strings.TrimLeft(arg, "-")); err != nil {
			return options{}, err
		}
	}
	if p.bareV && p.rules.Short {
		p.show |= vm42.ShowAff // the short specification's debug mode
	}
	switch {
	case p.nextNumber != 0:
		return options{}, fmt.Errorf("no champion follows -n %d", p.nextNumber)
	case len(p.entrants) < 1 || len(p.entrants) > isa.MaxPlayers:
		return options{}, fmt.Errorf("a battle takes 1 to %d champions, not %d", isa.MaxPlayers, len(p.entrants))
	case p.visual && (p.show != 0 || p.rowBytes != 0 || p.period != 0):
		return options{}, errors.New("-visual cannot be combined with a log or a dump")
	}
	p.seatEntrants()
	return p.options, nil
}

func (p *parser) take() string {
	arg := p.rest[0]
	p.rest = p.rest[1:]
	return arg
}

func (p *parser) takeNumber(flag string, least, most int) (int, error) {
	if len(p.rest) == 0 {
		return 0, fmt.Errorf("%s needs a number", flag)
	}
	arg := p.take()
	number, err := strconv.Atoi(arg)
	if err != nil || number < least || number > most {
		return 0, fmt.Errorf("%s needs a number from %d to %d, not %q", flag, least, most, arg)
	}
	return number, nil
}

func (p *parser) readFlag(flag string) (err error) {
	switch flag {
	case "-dump":
		p.rowBytes = 32
		p.until, err = p.takeNumber(flag, 0, math.MaxInt32)
	case "-d":
		p.rowBytes = schoolRowBytes
		p.until, err = p.takeNumber(flag, 0, math.MaxInt32)
	case "-s":
		p.period, err = p.takeNumber(flag, 1, math.MaxInt32)
	case "-version":
		err = errVersion
	case "-v":
		err = p.readVerbosity()
	case "-a":
		p.show |= vm42.ShowAff
	case "-logs":
		p.show = vm42.ShowAll
	case "-n":
		err = p.readNumber()
	case "-rules":
		err = p.readRules()
	case "-visual":
		p.visual = true
	case "-h", "-help":
		err = errHelp
	default:
		err = fmt.Errorf("there is no flag %q", flag)
	}
	return err
}

func (p *parser) readVerbosity() error {
	if len(p.rest) == 0 || strings.Trim(p.rest[0], "-0123456789") != "" {
		p.bareV = true
		p.show |= vm42.ShowLives | vm42.ShowCycleToDie | vm42.ShowOperations
		return nil
	}
	bits, err := p.takeNumber("-v", 0, int(vm42.ShowAff-1))
	p.show |= vm42.Show(bits)
	return err
}

func (p *parser) readNumber() (err error) {
	if p.nextNumber != 0 {
		return fmt.Errorf("no champion follows -n %d", p.nextNumber)
	}
	p.nextNumber, err = p.takeNumber("-n", 1, math.MaxInt32)
	if err == nil && p.taken(p.nextNumber) {
		return fmt.Errorf("two champions have the number %d", p.nextNumber)
	}
	return err
}

func (p *parser) readRules() error {
	if len(p.rest) == 0 {
		return errors.New("-rules needs vm42 or vm42-short")
	}
	name := p.take()
	rules, known := vm42.Presets()[strings.ToLower(name)]
	if !known {
		return fmt.Errorf("-rules needs vm42 or vm42-short, not %q", name)
	}
	p.rules = rules
	return nil
}

func (p *parser) taken(number int) bool {
	return slices.ContainsFunc(p.entrants, func(e entrant) bool { return e.number == number })
}

// seatEntrants gives the lowest free numbers to those without one, and sorts by number.
func (p *parser) seatEntrants() {
	free := 1
	for i := range p.entrants {
		for p.taken(free) {
			free++
		}
		if p.entrants[i].number == 0 {
			p.entrants[i].number = free
		}
	}
	slices.SortFunc(p.entrants, func(a, b entrant) int { return cmp.Compare(a.number, b.number) })
}
