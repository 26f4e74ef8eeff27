package loop

import (
	"cmp"
	"context"
	"errors"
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

// A Tuning is the end of [Tune].
type Tuning struct {
	// Before is the file as it was. Best is best first, and empty if nothing beat it.
	Before Tuned
	Best   []Tuned
}

// A Tuned is a design of a tuner's, and its results on the same battles as the original's.
type Tuned struct {
	Design sim.Warrior
	// Validation is nil without a validation set. It has no say in what is best.
	Rating, Validation *fitness.Rating
}

// ErrNotTuned says that a search ended in its first generation.
var ErrNotTuned = errors.New("no generation finished, so nothing was tuned")

// A TuneTask is what [Tune] is asked for.
type TuneTask struct {
	Tuner *improve.Tuner
	// Validation may be nil.
	Hill, Validation *fitness.Hill
	// Top is how many designs are wanted.
	Top int
}

// Tune searches for the best few values of a warrior's constants, and stores nothing. If ctx
// ends, it still gives the best so far, after a brief sample.
func Tune(
	ctx context.Context, r *setup.Rules, cores int, task TuneTask,
	onProgress func(report.Progress), closing func(report.Scoring),
) (Tuning, error) {
	r.SettleSeed()
	tuner, top := task.Tuner, task.Top
	plan := r.SearchOf(task.Hill, tuner, []sim.Warrior{tuner.Seed})
	plan.HallOfFame, plan.Population = max(plan.HallOfFame, top+1), max(plan.Population, top*plan.Islands)
	send, err := Backend{Cores: cores}.dispatch(plan, nil)
	if err != nil {
		return Tuning{}, err
	}
	judge := r.Judge(cores)
	evolution, err := searchUnstored(ctx, r.Config.Search.Stops, judge, plan, send, onProgress)
	if err != nil || evolution == nil {
		return Tuning{}, cmp.Or(err, ErrNotTuned)
	}
	finalists := tuner.Finalists(designs(evolution.Hall()...), top)
	f := newFinisher(r, judge, evolution.Price(), evolution.Played(), closing, task.jobs(finalists)...)
	var tuning Tuning
	winner, err := evolution.Playoff(ctx, send, f.allowance(r.Config.Fitness.Finish, playoffSeconds))
	if err == nil {
		finalists = tuner.Finalists(append(designs(winner), designs(evolution.Hall()...)...), top)
		tuning, err = f.rank(ctx, f.allowance(r.Config.Fitness.Finish, scoreSeconds), task, finalists)
	}
	if err != nil && ctx.Err() != nil {
		f.exact = false
		return f.rank(context.WithoutCancel(ctx), f.perSecond, task, finalists)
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

// jobs has each design on the hill, and then each on any validation set.
func (t TuneTask) jobs(designs []sim.Warrior) (jobs []scoringJob) {
	for _, hill := range []*fitness.Hill{t.Hill, t.Validation} {
		for i := 0; i < len(designs) && hill != nil; i++ {
			jobs = append(jobs, scoringJob{genome.Program(designs[i]), hill})
		}
	}
	return jobs
}

// rank scores the finalists, of which the first is the original, and keeps those that beat it.
// If the original lies outside the ranges, it keeps them all.
func (f *finisher) rank(ctx context.Context, allowance int, task TuneTask, finalists []sim.Warrior) (Tuning, error) {
	scores, err := f.score(ctx, allowance, task.jobs(finalists)...)
	if err != nil {
		return Tuning{}, err
	}
	tuned := make([]Tuned, len(finalists))
	for i, design := range finalists {
		tuned[i] = Tuned{Design: design, Rating: scores[i].Rating}
		if task.Validation != nil {
			tuned[i].Validation = scores[len(finalists)+i].Rating
		}
	}
	before, best := tuned[0], tuned[1:]
	switch {
	case !task.Tuner.IsOutsideRanges():
		best = slices.DeleteFunc(best, func(t Tuned) bool { return fitness.Compare(t.Rating, before.Rating) >= 0 })
	case len(best) == 0: // other numbers, but the same program
		best = []Tuned{{task.Tuner.Seed, before.Rating, before.Validation}}
	}
	slices.SortStableFunc(best, func(a, b Tuned) int { return fitness.Compare(a.Rating, b.Rating) })
	return Tuning{before, best}, nil
}

func designs(individuals ...*search.Individual) (warriors []sim.Warrior) {
	for _, individual := range individuals {
		warriors = append(warriors, individual.Warrior)
	}
	return warriors
}
