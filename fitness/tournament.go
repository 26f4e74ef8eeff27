package fitness

import (
	"cmp"
	"context"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A Pairing is the matchup of two warriors, given by index and counted for A.
type Pairing struct {
	A, B int
	Matchup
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

// A Standing is one warrior's line of a leaderboard.
type Standing struct {
	Warrior int // its index
	Points  int
	Score   float64
	lead    float64
}

// Standings ranks so many warriors by their pairings, best first.
func Standings(warriors int, pairings []Pairing, objective Objective) []Standing {
	standings := make([]Standing, warriors)
	credit := func(warrior int, matchup Matchup) {
		standings[warrior].Points += matchup.Points()
		standings[warrior].Score += matchup.Score()
		standings[warrior].lead += objective.Value(matchup)
	}
	for _, pairing := range pairings {
		credit(pairing.A, pairing.Matchup)
		credit(pairing.B, pairing.Reversed())
	}
	for i := range standings {
		standings[i].Warrior = i
		standings[i].Score /= float64(max(warriors-1, 1))
	}
	slices.SortStableFunc(standings, func(a, b Standing) int {
		rank := cmp.Compare(b.Score, a.Score)
		if objective == Points {
			rank = cmp.Compare(b.Points, a.Points)
		}
		return cmp.Or(rank, cmp.Compare(b.lead, a.lead))
	})
	return standings
}
