package engine

import (
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/improve"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// A Tuning is the end of [Rules.Tune]. Its cards are nil if not one generation was bred.
type Tuning struct {
	Before *fitness.Card
	// Best has at least one, and the best first.
	Best []Tuned
}

// A Tuned is a design of a tuner's, and its result on the same battles as the original's.
type Tuned struct {
	Design sim.Warrior
	Card   *fitness.Card
}

// Tune searches for the best few values of a warrior's constants, and stores nothing. If ctx
// ends, it still gives the best so far, after a brief sample.
func (r *Rules) Tune(
	ctx context.Context, backend Backend, hill *fitness.Hill, tuner *improve.Tuner, top int,
	report func(Progress), closing func(Scoring),
) (Tuning, error) {
	r.settleSeed()
	setup := r.setupOf(hill, tuner, []sim.Warrior{tuner.Seed})
	setup.HallOfFame, setup.Population = max(setup.HallOfFame, top+1), max(setup.Population, top*setup.Islands)
	send, err := newDispatch(backend, setup, nil)
	if err != nil {
		return Tuning{}, err
	}
	judge := fitness.Judge{Game: r.Game, Runner: backend}
	evolution, err := r.searchUnstored(ctx, judge, setup, send, report)
	if err != nil || evolution == nil {
		return Tuning{Best: []Tuned{{Design: tuner.Seed}}}, err
	}
	finalists := tuner.Finalists(evolution.Hall(), top)
	f := r.newFinisher(judge, evolution.Price(), evolution.Played(), closing, jobsOn(hill, finalists)...)
	var tuning Tuning
	winner, err := evolution.Playoff(ctx, send, f.allowance(r.Config.Fitness.Finish, playoffSeconds))
	if err == nil {
		finalists = tuner.Finalists(append([]*search.Individual{winner}, evolution.Hall()...), top)
		tuning, err = f.rank(ctx, f.allowance(r.Config.Fitness.Finish, scoreSeconds), hill, tuner, finalists)
	}
	if err != nil && ctx.Err() != nil {
		f.exact = false
		return f.rank(context.WithoutCancel(ctx), f.perSecond, hill, tuner, finalists)
	}
	return tuning, err
}

// searchUnstored searches until a stop is reached, ctx ends, or no new children are left to try.
// It gives the search as its last whole generation left it, or nil if there was none.
func (r *Rules) searchUnstored(
	ctx context.Context, judge fitness.Judge, setup search.Setup, send search.Dispatch, report func(Progress),
) (*search.Evolution, error) {
	evolution, err := search.Begin(setup)
	if err != nil {
		return nil, err
	}
	var done counters
	var saved []byte
	pacer := newPacer(r.Config.Search.Stops, evolution, done)
	ctx, cancel := pacer.bound(ctx)
	defer cancel()
	for ended := false; !ended && err == nil; {
		var generation search.Generation
		if generation, err = evolution.Step(ctx, send); err != nil {
			break
		}
		done.add(generation)
		report(pacer.progress(evolution, done))
		if saved, err = evolution.Save(); err == nil {
			ended, err = pacer.reached(ctx, judge, setup.Hill, evolution, done)
		}
		ended = ended || generation.Candidates == 0
	}
	switch {
	case err == nil || ctx.Err() == nil:
		return evolution, err
	case saved == nil:
		return nil, nil
	}
	return search.Continue(setup, saved, done.Battles)
}

func jobsOn(hill *fitness.Hill, designs []sim.Warrior) (jobs []scoringJob) {
	for _, design := range designs {
		jobs = append(jobs, scoringJob{genome.Program(design), hill})
	}
	return jobs
}

// rank scores the finalists, of which the first is the original, and keeps those that beat it.
// If the original lies outside the ranges, it keeps them all.
func (f *finisher) rank(
	ctx context.Context, allowance int, hill *fitness.Hill, tuner *improve.Tuner, finalists []sim.Warrior,
) (Tuning, error) {
	scores, err := f.score(ctx, allowance, jobsOn(hill, finalists)...)
	if err != nil {
		return Tuning{}, err
	}
	tuning := Tuning{Before: scores[0].Card}
	for i := 1; i < len(finalists); i++ {
		if tuner.Seed != tuner.Original || fitness.Compare(scores[i].Card, tuning.Before) < 0 {
			tuning.Best = append(tuning.Best, Tuned{finalists[i], scores[i].Card})
		}
	}
	slices.SortStableFunc(tuning.Best, func(a, b Tuned) int { return fitness.Compare(a.Card, b.Card) })
	if tuning.Best == nil {
		tuning.Best = []Tuned{{tuner.Seed, tuning.Before}}
	}
	return tuning, nil
}
