package loop

import (
	"context"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
)

// A measurement scores the leader on the hill and on the validation set. Its own rating flatters it,
// since it was chosen for that. These are the first rounds of the closing score's battles, and nothing
// that they show reaches the search.
type measurement struct {
	judge  fitness.Judge
	jobs   []scoringJob // the hill's, and then any validation set's
	sample int
}

// planMeasurement gives one without jobs, unless one is due.
func (r *Run) planMeasurement(leader *search.Individual) measurement {
	jobs, opponents := r.scoringJobs(genome.Program(leader.Warrior)), 0
	for _, job := range jobs {
		opponents += len(job.hill.Opponents)
	}
	sample := r.counters.measurementDue(leader.Serial, opponents)
	if r.validation != nil && r.counters.Measured == 0 {
		sample = max(sample, 1) // whatever it costs, or a short run would never show a gap
	}
	if sample == 0 {
		return measurement{}
	}
	r.counters.Measured, r.counters.MeasuredAt = leader.Serial, r.counters.Battles
	return measurement{r.judge(), jobs, sample}
}

func (m measurement) take(ctx context.Context, record *runs.Record) error {
	for i, job := range m.jobs {
		ratings, err := m.judge.Rate(ctx, job.hill, []fitness.Request{{Warrior: job.warrior, Sample: m.sample}})
		if err != nil {
			return err
		}
		role := runs.OnHill
		if i > 0 {
			role, record.Validation = runs.Validation, ratings[0]
		}
		record.Scores = append(record.Scores, runs.NewScore(role, job.hill, ratings[0]))
	}
	return nil
}

// measurementDue gives the starts to play against each opponent, or 0. One is due at each budget of
// the learning curves, and for a new leader in between once that is cheap. Together they take about
// 2% of a run's battles.
func (c counters) measurementDue(leader int64, opponents int) (sample int) {
	const (
		oneInNew, oneInAll = 48, 256 // of the battles since the last one, and of the whole run's
		deepEnough         = 40_000  // for an interval of about ± 2
	)
	since, most := c.Battles-c.MeasuredAt, int64(max(deepEnough, opponents))
	if c.Battles < runs.NextBudget(c.MeasuredAt) && (leader == c.Measured || since < oneInNew*most) {
		return 0
	}
	return int(min(max(since/oneInNew, c.Battles/oneInAll), most)) / opponents
}
