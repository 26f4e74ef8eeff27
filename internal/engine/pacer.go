package engine

import (
	"context"
	"time"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/search"
)

// defaultTime is the stop of a search that was given none.
const defaultTime = time.Minute

// Progress is how a search stands after a generation.
type Progress struct {
	Generation int
	Champion   *fitness.Card
	// Candidates and Battles count from the start or the resume, as Elapsed does.
	Candidates, Battles int64
	Elapsed             time.Duration
	// Left is the time to the nearest stop, or negative where none can be foreseen.
	Left time.Duration
}

// A pacer follows a search towards its stops.
type pacer struct {
	configs.Stops
	began time.Time
	// What had been done before it began.
	first  int
	before counters
}

func newPacer(stops configs.Stops, next int, done counters) pacer {
	if stops == (configs.Stops{}) {
		stops.Time = &configs.Duration{Duration: defaultTime}
	}
	return pacer{Stops: stops, began: time.Now(), first: next, before: done}
}

// reached says whether a search that would breed generation next should stop.
func (p pacer) reached(s *search.Search, done counters) bool {
	last := s.Next() - 1
	return last >= 0 && (p.Generations != nil && last >= *p.Generations ||
		p.Time != nil && time.Since(p.began) >= p.Time.Duration ||
		p.Battles != nil && done.Battles >= *p.Battles ||
		p.Target != nil && s.Hall()[0].Card.Score >= *p.Target ||
		p.Stagnation != nil && last-done.Crowned >= *p.Stagnation)
}

// bound ends a generation that would outlast the time. Generation 0 is never
// cut short, or there would be no champion.
func (p pacer) bound(ctx context.Context, generation int) (context.Context, context.CancelFunc) {
	if p.Time == nil || generation == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, p.began.Add(p.Time.Duration))
}

func (p pacer) progress(generation search.Generation, done counters) Progress {
	progress := Progress{
		Generation: generation.Number, Champion: generation.Hall[0].Card,
		Candidates: done.Candidates - p.before.Candidates, Battles: done.Battles - p.before.Battles,
		Elapsed: time.Since(p.began), Left: -1,
	}
	foresee := func(done, total float64) {
		const longest = 1000 * time.Hour
		left := time.Duration(min(float64(progress.Elapsed)*max(total-done, 0)/max(done, 1), float64(longest)))
		if progress.Left < 0 || left < progress.Left {
			progress.Left = left
		}
	}
	if p.Time != nil {
		foresee(float64(progress.Elapsed), float64(p.Time.Duration))
	}
	if p.Generations != nil {
		foresee(float64(generation.Number+1-p.first), float64(*p.Generations+1-p.first))
	}
	if p.Battles != nil {
		foresee(float64(progress.Battles), float64(*p.Battles-p.before.Battles))
	}
	return progress
}

func (c *counters) add(generation search.Generation) {
	c.Battles += int64(generation.Battles)
	c.Candidates += int64(generation.Candidates)
	if champion := generation.Hall[0].Serial; champion != c.Champion {
		c.Champion, c.Crowned = champion, generation.Number
	}
}
