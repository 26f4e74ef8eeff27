package loop

import (
	"context"
	"time"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/search"
)

// defaultTime is the stop of a search that was given none.
const defaultTime = time.Minute

// A pacer follows a search towards its stops.
type pacer struct {
	configs.Stops
	began time.Time
	// What had been done before it began.
	first  int
	before counters
	// refuted is the serial of the last champion that only seemed to reach the target.
	refuted int64
}

func newPacer(stops configs.Stops, evolution *search.Evolution, done counters) *pacer {
	if stops == (configs.Stops{}) {
		stops.Time = &configs.Duration{Duration: defaultTime}
	}
	return &pacer{Stops: stops, began: time.Now(), first: evolution.Next(), before: done}
}

// bound ends the work that would outlast the time.
func (p *pacer) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	if p.Time == nil {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, p.began.Add(p.Time.Duration))
}

// reached says whether a search should stop.
func (p *pacer) reached(
	ctx context.Context, judge fitness.Judge, hill *fitness.Hill, evolution *search.Evolution, done counters,
) (bool, error) {
	last := evolution.Next() - 1
	switch {
	case last < 0:
		return false, nil
	case p.Generations != nil && last >= *p.Generations,
		p.Time != nil && time.Since(p.began) >= p.Time.Duration,
		p.Battles != nil && done.Battles >= *p.Battles,
		p.Stagnation != nil && last-done.LeadsSince >= *p.Stagnation:
		return true, nil
	case p.Target != nil:
		return p.confirm(ctx, judge, hill, evolution.Hall()[0])
	}
	return false, nil
}

// confirm tests a champion that seems to reach the target. It was chosen for its score on
// its own sample, so that score is too high. Other battles are played, more and more, until
// the target is far outside their interval or none is left.
func (p *pacer) confirm(
	ctx context.Context, judge fitness.Judge, hill *fitness.Hill, champion *search.Individual,
) (bool, error) {
	const fewestBattles, intervals = 500, 2 // wide, since the test is repeated
	if champion.Rating.Score < *p.Target || champion.Serial == p.refuted {
		return false, nil
	}
	request := fitness.Request{Warrior: genome.Program(champion.Warrior), Sample: 1 + fewestBattles/len(hill.Opponents)}
	for {
		ratings, err := judge.Rate(ctx, hill, []fitness.Request{request})
		if err != nil {
			return false, err
		}
		switch lead, doubt := ratings[0].Score-*p.Target, hill.Interval(ratings[0]); {
		case lead >= intervals*doubt:
			return true, nil
		case lead < -doubt:
			p.refuted = champion.Serial
			return false, nil
		}
		request.Sample, request.Known = fitness.Deeper(request.Sample), ratings[0]
	}
}

func (p *pacer) progress(evolution *search.Evolution, done counters) report.Progress {
	progress := report.Progress{
		Generation: evolution.Next() - 1,
		Candidates: done.Candidates - p.before.Candidates, Battles: done.Battles - p.before.Battles,
		Elapsed: time.Since(p.began), Left: -1,
	}
	if hall := evolution.Hall(); len(hall) > 0 {
		progress.Champion = hall[0].Rating
	}
	foresee := func(left time.Duration) {
		if left >= 0 && (progress.Left < 0 || left < progress.Left) {
			progress.Left = left
		}
	}
	if p.Time != nil {
		foresee(max(p.Time.Duration-progress.Elapsed, 0))
	}
	if p.Generations != nil {
		foresee(timeLeft(progress.Elapsed, float64(evolution.Next()-p.first), float64(*p.Generations+1-p.first)))
	}
	if p.Battles != nil {
		foresee(timeLeft(progress.Elapsed, float64(progress.Battles), float64(*p.Battles-p.before.Battles)))
	}
	return progress
}

// timeLeft extrapolates. It is negative while nothing is done.
func timeLeft(elapsed time.Duration, done, total float64) time.Duration {
	const longest = 1000 * time.Hour
	if done <= 0 {
		return -1
	}
	return time.Duration(min(float64(elapsed)*max(total-done, 0)/done, float64(longest)))
}

func (c *counters) add(generation search.Generation) {
	c.Battles += int64(generation.Battles)
	c.Candidates += int64(generation.Candidates)
	if champion := generation.Hall[0].Serial; champion > c.Champion { // an older one back in the lead is no gain
		c.Champion, c.LeadsSince = champion, generation.Number
	}
}
