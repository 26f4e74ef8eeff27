// Package melee lets battles of more than two pass through code that knows only pairs.
//
// The opponent of a pair becomes a composite warrior: a member of a hill, with a
// few fixed sets of companions. [Wrap] gives a game that plays a warrior against
// such an opponent. Its starts are every seating of the first line-up, then every
// seating of the next, so each prefix of [sim.Spread] samples both evenly. A
// composite's code holds all its warriors, so it can be stored and sent like any other.
//
// Against an ordinary warrior, the wrapped game still plays duels.
package melee

import (
	"fmt"
	"slices"

	"github.com/evolve/evolve/sim"
)

type game struct {
	sim.Game
	melee sim.Melee
}

// wrapper is a game, with whatever optional interfaces it has been given.
type wrapper interface{ unwrap() *game }

func (g *game) unwrap() *game { return g }

// Wrap gives a game that also plays composites, where the rules seat more than
// two. It gives any other game as it is. The result links and tunes if the game
// does, but has no offsets or rounds, which are for pairs: see [Unwrap].
func Wrap(rules sim.Game) sim.Game {
	melee, ok := rules.(sim.Melee)
	if !ok || melee.Players() <= 2 {
		return rules
	}
	wrapped := &game{Game: rules, melee: melee}
	switch extra := rules.(type) {
	case sim.Linker:
		return struct {
			*game
			sim.Linker
		}{wrapped, extra}
	case sim.Tunable:
		return struct {
			*game
			sim.Tunable
		}{wrapped, extra}
	}
	return wrapped
}

// Unwrap reverses [Wrap].
func Unwrap(rules sim.Game) sim.Game {
	if wrapped, ok := rules.(wrapper); ok {
		return wrapped.unwrap().Game
	}
	return rules
}

// Players is the number of warriors in a battle against a game's [Opponents].
func Players(rules sim.Game) int {
	if wrapped, ok := rules.(wrapper); ok {
		return wrapped.unwrap().melee.Players()
	}
	return 2
}

// TopScore is the score of a warrior that wins every battle against a game's [Opponents].
func TopScore(rules sim.Game) float64 {
	if awarder, ok := Unwrap(rules).(sim.Awarder); ok {
		if award, given := awarder.BestAward(); given {
			return 100 * float64(award.WinPoints())
		}
	}
	return 300
}

func (g *game) Print(warrior sim.Warrior, header sim.Header) string {
	return g.Game.Print(Member(warrior), header)
}

func (g *game) Opcodes(warrior sim.Warrior) []string { return g.Game.Opcodes(Member(warrior)) }

// seatings counts those of each of an opponent's line-ups, which are of one size.
func (g *game) seatings(composite *opponent) int { return g.melee.Seatings(composite.lineUps[0]) }

func (g *game) Starts(a, b sim.Warrior) int {
	if composite, ok := b.(*opponent); ok {
		return len(composite.lineUps) * g.seatings(composite)
	}
	return g.Game.Starts(Member(a), b)
}

// locate gives the line-up and the seating that a start stands for.
func (g *game) locate(a sim.Warrior, composite *opponent, start int) (lineUp []sim.Warrior, seating int) {
	seatings := g.seatings(composite)
	lineUp = slices.Clone(composite.lineUps[start/seatings])
	lineUp[0] = Member(a)
	return lineUp, start % seatings
}

func (g *game) DescribeStart(a, b sim.Warrior, start int) string {
	composite, ok := b.(*opponent)
	if !ok {
		return g.Game.DescribeStart(Member(a), b, start)
	}
	seating := g.melee.DescribeSeating(g.locate(a, composite, start))
	if len(composite.lineUps) == 1 {
		return seating
	}
	return fmt.Sprintf("line-up %d of %d, %s", 1+start/g.seatings(composite), len(composite.lineUps), seating)
}

// Series is nil for a composite, since each melee stands alone.
func (g *game) Series(a, b sim.Warrior) []int {
	if _, ok := b.(*opponent); ok {
		return nil
	}
	return g.Game.Series(Member(a), b)
}

func (g *game) Replay(a, b sim.Warrior, start int) sim.Replay {
	if composite, ok := b.(*opponent); ok {
		return g.melee.ReplayMelee(g.locate(a, composite, start))
	}
	return g.Game.Replay(Member(a), b, start)
}

// LineUp gives the warriors of a start, in the order of its replay's sides.
func LineUp(rules sim.Game, a, b sim.Warrior, start int) []sim.Warrior {
	composite, ok := b.(*opponent)
	if !ok {
		return []sim.Warrior{Member(a), b}
	}
	lineUp, _ := rules.(wrapper).unwrap().locate(a, composite, start)
	return lineUp
}
