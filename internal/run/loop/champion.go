package loop

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// The least that the closing steps may take, in seconds of one core.
const playoffSeconds, scoreSeconds = 2, 5

// Finish is the closing step: it chooses the champion from the hall of fame, scores it as
// the config's finish says, places it, and stores that. A run that has its champion keeps it,
// unless a seed does better in those battles. The checkpoint is left alone, so a resumed
// search never learns of any of this.
func (r *Run) Finish(ctx context.Context, onProgress func(report.Scoring)) (report.Champion, error) {
	winner, err := r.Winner(ctx)
	if err != nil {
		return report.Champion{}, err
	}
	program := genome.Program(winner.Warrior)
	f := r.finisher(onProgress, r.scoringJobs(program)...)
	allowance := f.allowance(r.Config.Fitness.Finish, scoreSeconds)
	sample := f.sample(allowance, r.scoringJobs(program)...)
	seed, err := r.betterSeed(ctx, f, program, sample)
	if err != nil {
		return report.Champion{}, err
	} else if seed != nil {
		program, f.exact = genome.Program(seed.Warrior), sample == fitness.EveryStart
	}
	scores, err := f.scoreWithRematches(ctx, allowance, r.scoringJobs(program)...)
	if err != nil {
		return report.Champion{}, err
	}
	hill, validation, cutShort, err := r.rankHills(ctx, f)
	if err != nil {
		return report.Champion{}, err
	}
	closing := runs.Closing{
		Serial: winner.Serial, Hill: scores[0], Places: runs.Places{Hill: hill.Place(scores[0].Rating)},
		Scores: []runs.Score{runs.NewScore(runs.OnHill, hill, scores[0].Rating)},
	}
	if validation != nil {
		closing.Validation, closing.Places.Validation = scores[1], validation.Place(scores[1].Rating)
		closing.Scores = append(closing.Scores, runs.NewScore(runs.Validation, validation, scores[1].Rating))
	}
	if seed != nil {
		seed.Rating = closing.Hill.Rating
		closing.Seed = new(birth(r.Game, seed))
	}
	id, err := r.writer.StoreClosing(ctx, closing)
	if err != nil {
		return report.Champion{}, err
	}
	stored, err := r.store.Warrior(ctx, id)
	if err != nil {
		return report.Champion{}, err
	}
	source, err := r.Readable(r.inputs, stored, r.Simplify(program), sim.Header{})
	if err != nil {
		return report.Champion{}, err
	}
	seeded, err := r.store.DescendsFromSeed(ctx, id)
	return report.Champion{
		Warrior: stored, Readable: source, SelfPlay: r.selfPlay(), Places: closing.Places, RankingCutShort: cutShort,
		LostSeeds: !seeded && len(r.Config.Search.StartFrom) > 0,
		Hill:      hill, Rating: closing.Hill.Rating, ValidationHill: validation, ValidationRating: closing.Validation.Rating,
		Rematches: closing.Hill.Rematches,
	}, err
}

func (r *Run) finisher(onProgress func(report.Scoring), jobs ...scoringJob) *finisher {
	return newFinisher(r.Rules, r.judge(), r.evolution.Price(), r.counters.Battles, onProgress, jobs...)
}

func (r *Run) scoringJobs(warrior sim.Warrior) []scoringJob {
	if r.validation == nil {
		return []scoringJob{{warrior, r.hill}}
	}
	return []scoringJob{{warrior, r.hill}, {warrior, r.validation}}
}

// Winner is the search's choice of champion, which [Run.Finish] then sets against the seeds.
func (r *Run) Winner(ctx context.Context) (*search.Individual, error) {
	if r.evolution.Next() == 0 {
		return nil, fmt.Errorf("no generation finished, so run %d has no champion: give it more time", r.ID())
	}
	run, err := r.store.Run(ctx, r.ID())
	if err != nil {
		return nil, err
	}
	if !run.Closed {
		return r.evolution.Playoff(ctx, r.dispatch, r.finisher(nil).allowance(r.Config.Fitness.Finish, playoffSeconds))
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

// rankHills gives the hill and any validation set with their standings. Those that the run has
// not stored are ranked on a small share of its work. A hill of its own champions is not.
func (r *Run) rankHills(ctx context.Context, f *finisher) (hill, validation *fitness.Hill, cutShort bool, err error) {
	work := int64(f.allowance(r.Config.Fitness.Finish, 0)) * r.evolution.Price()
	ranker := r.Ranker(f.judge, RankingProgress(f.onProgress))
	if hill = r.hill; !r.selfPlay() {
		hill, cutShort, err = r.RankForPlaces(ctx, ranker, hill, work)
	}
	if err != nil || r.validation == nil {
		return hill, nil, cutShort, err
	}
	validation, short, err := r.RankForPlaces(ctx, ranker, r.validation, work)
	return hill, validation, cutShort || short, err
}
