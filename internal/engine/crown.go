package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A Champion is the winner of a run's closing race.
type Champion struct {
	runs.Warrior
	Program sim.Warrior
	// Hill and Card are its opponents and its exact result. ValidationHill and
	// ValidationCard are nil for a run without that set.
	Hill, ValidationHill *fitness.Hill
	Card, ValidationCard *fitness.Card
}

// Crown is the closing step: it races the hall of fame, scores the winner on every
// start and stores that. The checkpoint is left alone, so a resumed search never
// learns of it.
func (r *Run) Crown(ctx context.Context) (Champion, error) {
	if len(r.search.Hall()) == 0 {
		return Champion{}, fmt.Errorf("run %d stopped before its first generation, so it has no champion", r.ID())
	}
	winner, err := r.Playoff(ctx)
	if err != nil {
		return Champion{}, err
	}
	crowning := runs.Crowning{Serial: winner.Serial}
	if crowning.Hill.Card, crowning.Hill.Outcomes, err = r.judge.Outcomes(ctx, r.hill, winner.Warrior); err != nil {
		return Champion{}, err
	}
	if r.validation != nil {
		if crowning.Validation.Card, crowning.Validation.Outcomes, err = r.judge.Outcomes(ctx, r.validation, winner.Warrior); err != nil {
			return Champion{}, err
		}
	}
	id, err := r.writer.Crown(ctx, crowning)
	if err != nil {
		return Champion{}, err
	}
	stored, err := r.store.Warrior(ctx, id)
	return Champion{
		Warrior: stored, Program: winner.Warrior,
		Hill: r.hill, Card: crowning.Hill.Card, ValidationHill: r.validation, ValidationCard: crowning.Validation.Card,
	}, err
}

// A Place is where a champion comes when it joins its hill's round robin.
type Place struct {
	Place, Of int
	// Exact is false where the opponents' own battles were only sampled.
	Exact bool
}

// Place plays that round robin, on as many starts as a small share of the run's
// battles pays for. The zero Place means that the hill is too large for that.
func (r *Run) Place(ctx context.Context, champion Champion) (Place, error) {
	const leastBudget, shareOfRun = 2000, 20
	seats := r.Opponents()
	sample := max(r.counters.Battles/shareOfRun, leastBudget) / int64(max(seats*(seats-1)/2, 1))
	if sample < 2 {
		return Place{}, nil
	}
	pairings, err := r.judge.RoundRobin(ctx, warriorsOf(r.hill.Opponents), int(min(sample, fitness.EveryStart)))
	if err != nil {
		return Place{}, err
	}
	for seat, matchup := range champion.Card.Matchups {
		pairings = append(pairings, fitness.Pairing{A: seats, B: seat, Matchup: matchup})
	}
	standings := fitness.Standings(seats+1, pairings, r.hill.Objective)
	return Place{
		Place: 1 + slices.IndexFunc(standings, func(s fitness.Standing) bool { return s.Warrior == seats }),
		Of:    seats + 1,
		Exact: !slices.ContainsFunc(pairings, func(p fitness.Pairing) bool { return !p.Exact() }),
	}, nil
}
