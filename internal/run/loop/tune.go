package loop

import (
	"context"
	"slices"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// A Tuning is the end of [Tune]. Its ratings are nil if not one generation was bred.
type Tuning struct {
	Before *fitness.Rating
	// Best has at least one, and the best first.
	Best []Tuned
}

// A Tuned is a design of a tuner's, and its result on the same battles as the original's.
type Tuned struct {
	Design sim.Warrior
	Rating *fitness.Rating
}

// Tune searches for the best few values of a warrior's constants, and stores nothing. If ctx
// ends, it still gives the best so far, after a brief sample.
func Tune(
	ctx context.Context, r *setup.Rules, cores int, hill *fitness.Hill, tuner *improve.Tuner, top int,
	onProgress func(report.Progress), closing func(report.Scoring),
) (Tuning, error) {
	r.SettleSeed()
	plan := r.SearchOf(hill, tuner, []sim.Warrior{tuner.Seed})
	plan.HallOfFame, plan.Population = max(plan.HallOfFame, top+1), max(plan.Population, top*plan.Islands)
	send, err := Backend{Cores: cores}.dispatch(plan, nil)
	if err != nil {
		return Tuning{}, err
	}
	judge := r.Judge(cores)
	evolution, err := searchUnstored(ctx, r.Config.Search.Stops, judge, plan, send, onProgress)
	if err != nil || evolution == nil {
		return Tuning{Best: []Tuned{{Design: tuner.Seed}}}, err
	}
	finalists := tuner.Finalists(designs(evolution.Hall()...), top)
	f := newFinisher(r, judge, evolution.Price(), evolution.Played(), closing, jobsOn(hill, finalists)...)
	var tuning Tuning
	winner, err := evolution.Playoff(ctx, send, f.allowance(r.Config.Fitness.Finish, playoffSeconds))
	if err == nil {
		finalists = tuner.Finalists(append(designs(winner), designs(evolution.Hall()...)...), top)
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
func searchUnstored(
	ctx context.Context, stops configs.Stops,
	judge fitness.Judge, plan search.Setup, send fitness.Dispatch, onProgress func(report.Progress),
) (*search.Evolution, error) {
	evolution, err := search.Begin(plan)
	if err != nil {
		return nil, err
	}
	var done counters
	var saved []byte
	pacer := newPacer(stops, evolution, done)
	ctx, cancel := pacer.bound(ctx)
	defer cancel()
	for ended := false; !ended && err == nil; {
		var generation search.Generation
		if generation, err = evolution.Step(ctx, send); err != nil {
			break
		}
		done.add(generation)
		onProgress(pacer.progress(evolution, done))
		if saved, err = evolution.Save(); err == nil {
			ended, err = pacer.reached(ctx, judge, plan.Hill, evolution, done)
		}
		ended = ended || generation.Candidates == 0
	}
	switch {
	case err == nil || ctx.Err() == nil:
		return evolution, err
	case saved == nil:
		return nil, nil
	}
	return search.Continue(plan, saved, done.Battles)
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
	tuning := Tuning{Before: scores[0].Rating}
	for i := 1; i < len(finalists); i++ {
		if tuner.Seed != tuner.Original || fitness.Compare(scores[i].Rating, tuning.Before) < 0 {
			tuning.Best = append(tuning.Best, Tuned{finalists[i], scores[i].Rating})
		}
	}
	slices.SortStableFunc(tuning.Best, func(a, b Tuned) int { return fitness.Compare(a.Rating, b.Rating) })
	if tuning.Best == nil {
		tuning.Best = []Tuned{{tuner.Seed, tuning.Before}}
	}
	return tuning, nil
}

func designs(individuals ...*search.Individual) (warriors []sim.Warrior) {
	for _, individual := range individuals {
		warriors = append(warriors, individual.Warrior)
	}
	return warriors
}
