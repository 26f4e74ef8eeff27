package fitness

import (
	"context"

	"github.com/evolve/evolve/sim"
)

// A Pairing is the matchup of two warriors, given by index and counted for A.
type Pairing struct {
	A, B int
	Matchup
	// OneWay says that it counts for A alone, as where B had companions in a melee.
	OneWay bool
}

// RoundRobin plays a sample of the starts of every pair, in the order given.
func (j Judge) RoundRobin(ctx context.Context, warriors []sim.Warrior, sample int) ([]Pairing, error) {
	var pairings []Pairing
	var spans []span
	for a := range warriors {
		for b := a + 1; b < len(warriors); b++ {
			pairings = append(pairings, Pairing{A: a, B: b})
			spans = append(spans, j.span(warriors[a], warriors[b], len(spans), sample))
		}
	}
	matchups := make([]Matchup, len(spans))
	if err := j.tally(ctx, spans, matchups); err != nil {
		return nil, err
	}
	for i := range pairings {
		pairings[i].Matchup = matchups[i]
	}
	return pairings, nil
}
