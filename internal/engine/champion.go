package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/melee"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// The least that the closing steps may take, in seconds of one core.
const playoffSeconds, scoreSeconds, placeSeconds = 2, 5, 3

// A Champion is the winner of a run's closing race.
type Champion struct {
	runs.Warrior
	// Readable is its source as it would be exported.
	Readable string
	// Hill and Card are its opponents and its closing result. ValidationHill and
	// ValidationCard are nil for a run without that set.
	Hill, ValidationHill *fitness.Hill
	Card, ValidationCard *fitness.Card
	// SelfPlay says that the hill is the run's own champions, or the random warriors that
	// stood in for them. A score there says nothing of its strength.
	SelfPlay bool
	// LostSeeds says that the user gave seeds, and none is among its ancestors.
	LostSeeds bool
}

// Finish is the closing step: it chooses the champion from the hall of fame, scores it as
// the config's finish says, and stores that. A run that has its champion keeps it. The
// checkpoint is left alone, so a resumed search never learns of any of this.
func (r *Run) Finish(ctx context.Context, report func(Scoring)) (Champion, error) {
	if r.evolution.Next() == 0 {
		return Champion{}, fmt.Errorf("no generation finished, so run %d has no champion: give it more time", r.ID())
	}
	leader := genome.Program(r.evolution.Hall()[0].Warrior)
	f := r.finisher(report, r.scoringJobs(leader)...)
	winner, err := r.playoff(ctx, f)
	if err != nil {
		return Champion{}, err
	}
	program := genome.Program(winner.Warrior)
	scores, err := f.score(ctx, f.allowance(r.Config.Fitness.Finish, scoreSeconds), r.scoringJobs(program)...)
	if err != nil {
		return Champion{}, err
	}
	crowning := runs.Crowning{Serial: winner.Serial, Hill: scores[0]}
	if r.validation != nil {
		crowning.Validation = scores[1]
	}
	id, err := r.writer.Crown(ctx, crowning)
	if err != nil {
		return Champion{}, err
	}
	stored, err := r.store.Warrior(ctx, id)
	if err != nil {
		return Champion{}, err
	}
	source, err := r.Readable(r.inputs, stored, r.Simplify(program), sim.Header{})
	if err != nil {
		return Champion{}, err
	}
	seeded, err := r.store.DescendsFromSeed(ctx, id)
	usersOwn := func(pattern string) bool { return pattern != configs.Builtin }
	return Champion{
		Warrior: stored, Readable: source, SelfPlay: r.selfPlay(),
		LostSeeds: !seeded && slices.ContainsFunc(r.Config.Search.StartFrom, usersOwn),
		Hill:      r.hill, Card: crowning.Hill.Card, ValidationHill: r.validation, ValidationCard: crowning.Validation.Card,
	}, err
}

func (r *Run) finisher(report func(Scoring), jobs ...scoringJob) *finisher {
	return r.newFinisher(r.judge(), r.evolution.Price(), r.counters.Battles, report, jobs...)
}

func (r *Run) scoringJobs(warrior sim.Warrior) []scoringJob {
	if r.validation == nil {
		return []scoringJob{{warrior, r.hill}}
	}
	return []scoringJob{{warrior, r.hill}, {warrior, r.validation}}
}

func (r *Run) playoff(ctx context.Context, f *finisher) (*search.Individual, error) {
	run, err := r.store.Run(ctx, r.ID())
	if err != nil {
		return nil, err
	}
	if !run.Crowned {
		return r.evolution.Playoff(ctx, r.dispatch, f.allowance(r.Config.Fitness.Finish, playoffSeconds))
	}
	stored, err := r.store.Warrior(ctx, run.ChampionID)
	if err != nil {
		return nil, err
	}
	warrior, err := r.Game.Decode(stored.Code)
	return &search.Individual{Serial: stored.Serial, Warrior: warrior}, err
}

func (r *Run) selfPlay() bool {
	return !slices.ContainsFunc(r.inputs.Opponents, func(e runs.Entrant) bool { return e.Role == runs.OnHill })
}

// A Place is where a champion comes when it joins its hill's round robin.
type Place struct {
	Place, Of int
	// Exact is false where the opponents' own battles were only sampled.
	Exact bool
}

// Place plays that round robin, on as many starts as a small share of the run's work pays
// for. The zero Place means that the hill is too large for that, is only the run's own,
// or plays melees.
func (r *Run) Place(ctx context.Context, champion Champion) (Place, error) {
	seats := r.Opponents()
	sample := r.finisher(nil).allowance(r.Config.Fitness.Finish, placeSeconds) / max(seats*(seats-1)/2, 1)
	if sample < 2 || champion.SelfPlay || melee.Players(r.Game) > 2 {
		return Place{}, nil
	}
	pairings, err := r.judge().RoundRobin(ctx, warriorsOf(r.hill.Opponents), min(sample, fitness.EveryStart))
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
