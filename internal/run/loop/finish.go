package loop

import (
	"context"
	"slices"
	"time"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A finisher plays the closing battles of a search. It counts work, and reads no clock but
// to tell the time left.
type finisher struct {
	judge fitness.Judge
	// perSecond is about how many battles a core plays in a second, and searched how many
	// the search played.
	perSecond, searched int
	exact               bool

	onProgress func(report.Scoring)
	scoring    report.Scoring
	began      time.Time
}

// A scoringJob is a warrior to score on a hill.
type scoringJob struct {
	warrior sim.Warrior
	hill    *fitness.Hill
}

// newFinisher decides whether closing scores on those hills are exact.
func newFinisher(
	r *setup.Rules, judge fitness.Judge, price, searched int64, onProgress func(report.Scoring), jobs ...scoringJob,
) *finisher {
	const autoSeconds = 180
	perSecond := int(max(r.Preset.WorkPerSecond()/price, 1))
	f := &finisher{judge: judge, perSecond: perSecond, searched: int(searched), onProgress: onProgress}
	finish, whole := r.Config.Fitness.Finish, f.battles(fitness.EveryStart, jobs...)
	f.exact = finish == configs.Exact || finish == configs.Auto && whole <= max(f.searched, autoSeconds*f.perSecond)
	return f
}

// battles counts those of a sample against each opponent.
func (f *finisher) battles(sample int, jobs ...scoringJob) (battles int) {
	for _, job := range jobs {
		for _, opponent := range job.hill.Opponents {
			battles += min(sample, f.judge.Game.Starts(job.warrior, opponent.Warrior))
		}
	}
	return battles
}

// allowance is the battles for one closing step: so many seconds' worth, or a share of the
// search if that is more and the user did not ask for a quick end.
func (f *finisher) allowance(finish configs.Finish, seconds int) int {
	const shareOfSearch = 32
	if finish == configs.Sampled {
		return seconds * f.perSecond
	}
	return max(seconds*f.perSecond, f.searched/shareOfSearch)
}

// sample is the starts against each opponent in a score of about so many battles.
func (f *finisher) sample(allowance int, jobs ...scoringJob) int {
	sample := max(allowance/f.battles(1, jobs...), 1)
	if f.exact || f.battles(sample, jobs...) == f.battles(fitness.EveryStart, jobs...) {
		return fitness.EveryStart
	}
	return sample
}

// score gives each job's rating, on every start or on so many battles in all. Only an exact
// one has outcomes.
func (f *finisher) score(ctx context.Context, allowance int, jobs ...scoringJob) ([]runs.Exact, error) {
	sample := f.sample(allowance, jobs...)
	f.begin(f.battles(sample, jobs...))
	scores := make([]runs.Exact, len(jobs))
	for i, job := range jobs {
		var err error
		if sample == fitness.EveryStart {
			scores[i], err = f.scoreExactly(ctx, job)
		} else {
			scores[i].Rating, err = f.scoreSample(ctx, job, sample)
		}
		if err != nil {
			return nil, err
		}
	}
	return scores, nil
}

// scoreWithRematches is score, and then finds the hardest opponents where a sample leaves them open.
func (f *finisher) scoreWithRematches(ctx context.Context, allowance int, jobs ...scoringJob) ([]runs.Exact, error) {
	scores, err := f.score(ctx, allowance, jobs...)
	for i := 0; i < len(scores) && err == nil; i++ {
		scores[i].Rematches, err = f.judge.Rematch(ctx, jobs[i].hill, jobs[i].warrior, scores[i].Rating)
	}
	return scores, err
}

// scoreExactly takes a few opponents at a time, to show its progress.
func (f *finisher) scoreExactly(ctx context.Context, job scoringJob) (exact runs.Exact, err error) {
	const steps, fewest = 100, 2
	var matchups []fitness.Matchup
	count := len(job.hill.Opponents)
	inASecond := int(int64(count) * int64(f.perSecond) / int64(f.battles(fitness.EveryStart, job)))
	for some := range slices.Chunk(job.hill.Opponents, max(count/steps, inASecond, fewest)) {
		rating, outcomes, err := f.judge.Outcomes(ctx, fitness.NewHill(some, job.hill.Objective), job.warrior)
		if err != nil {
			return exact, err
		}
		matchups, exact.Outcomes = append(matchups, rating.Matchups...), append(exact.Outcomes, outcomes...)
		f.advance(rating.Battles)
	}
	exact.Rating = job.hill.Rating(matchups)
	return exact, nil
}

// scoreSample deepens the sample a step at a time, to show its progress.
func (f *finisher) scoreSample(ctx context.Context, job scoringJob, sample int) (*fitness.Rating, error) {
	const steps = 8
	request, played := fitness.Request{Warrior: job.warrior}, 0
	for request.Sample < sample {
		request.Sample = min(request.Sample+sample/steps+1, sample)
		ratings, err := f.judge.Rate(ctx, job.hill, []fitness.Request{request})
		if err != nil {
			return nil, err
		}
		f.advance(ratings[0].Battles - played)
		request.Known, played = ratings[0], ratings[0].Battles
	}
	return request.Known, nil
}

func (f *finisher) begin(battles int) {
	f.scoring, f.began = report.Scoring{Total: battles}, time.Now()
	f.advance(0)
}

func (f *finisher) advance(battles int) {
	f.scoring.Battles += battles
	f.scoring.Left = timeLeft(time.Since(f.began), float64(f.scoring.Battles), float64(f.scoring.Total))
	f.onProgress(f.scoring)
}

// RankingProgress turns the progress of a [fitness.Ranker] into that of a scoring. It keeps
// quiet about a ranking that is over within a second.
func RankingProgress(onProgress func(report.Scoring)) func(share float64) {
	var began time.Time
	var first, latest float64
	shown := false
	return func(share float64) {
		if began.IsZero() || share < latest { // the next hill's turn
			began, first = time.Now(), share
		}
		latest = share
		if shown = shown || time.Since(began) > time.Second; !shown {
			return
		}
		onProgress(report.Scoring{Ranked: share, Left: timeLeft(time.Since(began), share-first, 1-first)})
	}
}
