// Package redcode is ICWS'94 Redcode, exactly as pMARS 0.9.2 plays it.
package redcode

import (
	"sync"

	"github.com/evolve/evolve/sim"
)

// A Game is Redcode under one set of [Rules].
type Game struct {
	rules  Rules
	series func() []int
}

// New checks the rules, and makes their game.
func New(rules Rules) (*Game, error) {
	if err := rules.check(); err != nil {
		return nil, err
	}
	if rules.PSpaceSize == 0 {
		rules.PSpaceSize = defaultPSpaceSize(rules.CoreSize)
	}
	series := sync.OnceValue(func() []int { return sim.Spread(2 * rules.places()) })
	return &Game{rules: rules, series: series}, nil
}

// Rules gives the game's rules, with the size of P-space filled in.
func (g *Game) Rules() Rules { return g.rules }
