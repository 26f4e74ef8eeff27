// Package redcode is ICWS'94 Redcode, exactly as pMARS 0.9.5 plays it.
//
// Two or more warriors lie in a circular core of [Instruction] cells, which is otherwise
// DAT.F $0, $0. Each has a queue of processes, at first just one. In a cycle each
// side runs the instruction at its oldest process, which then rejoins the queue,
// splits in two (SPL) or dies (DAT, or a division by zero). A side with no
// process left is dead. The last one alive wins, and those that are left when the
// cycles run out tie.
//
// A turn copies the instruction, evaluates its A-operand and then its B-operand,
// and executes. Evaluating an operand does any decrement, copies the cell that it
// leads to, and then does any increment. The opcode works from those copies, so
// it never sees a change made after them. Addresses are relative, and all
// arithmetic is modulo the size of the core. A read or write limit folds an
// address into a window around the instruction.
//
// The starts of a pair are those of `pmars -P`. LDP and STP reach P-space, which
// lasts from round to round and whose cell 0 holds the last result. So a pair
// with an LDP plays its starts as a series, in the order of [sim.Spread].
// The seatings of a melee are a fixed list of pMARS's random placements, and
// [Game.PlayMatch] plays pMARS's own series of rounds.
//
// machine.go, operand.go and execute.go are the plain interpreter, which states
// these rules in full and plays replays. An arena uses the much faster
// internal/kernel, unless the build has the purego tag or no cgo. [Game.Assemble]
// reads source in the stages internal/lex, internal/macro and internal/expr.
package redcode

import (
	"sync"

	"github.com/evolve/evolve/sim"
)

// A Game is Redcode under one set of [Rules].
type Game struct {
	rules    Rules
	series   func() []int
	seatings func() []seating
}

var (
	_ sim.Game   = (*Game)(nil)
	_ sim.Placer = (*Game)(nil)
)

// New checks the rules, and makes their game.
func New(rules Rules) (*Game, error) {
	if err := rules.check(); err != nil {
		return nil, err
	}
	if rules.PSpaceSize == 0 {
		rules.PSpaceSize = defaultPSpaceSize(rules.CoreSize)
	}
	series := sync.OnceValue(func() []int { return sim.Spread(2 * rules.places()) })
	game := &Game{rules: rules, series: series}
	game.seatings = sync.OnceValue(game.listSeatings)
	return game, nil
}

// Rules gives the game's rules, with the size of P-space filled in.
func (g *Game) Rules() Rules { return g.rules }
