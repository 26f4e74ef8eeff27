package loop

import (
	"context"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/internal/report"
)

// Improvement scores the file that a run improves. It is nil for any other run.
func (r *Run) Improvement(ctx context.Context, champion report.Champion, onProgress func(report.Scoring)) (*report.Improvement, error) {
	known, err := r.Codec(ctx, r.inputs)
	codec, improves := known.(*improve.Codec)
	if !improves || champion.Genome == "" {
		return nil, err
	}
	bred, err := codec.Restore(champion.Genome)
	if err != nil {
		return nil, err
	}
	improvement := &report.Improvement{
		Original: codec.Original(), Champion: bred, Before: champion.Rating, ValidationBefore: champion.ValidationRating,
	}
	if bred.Code() == codec.Original().Code() {
		return improvement, nil
	}
	jobs := r.scoringJobs(codec.Original().Program())
	f, allowance := r.finisher(onProgress, jobs...), 0
	if f.exact = champion.Rating.Sample == fitness.EveryStart; !f.exact {
		allowance = champion.Rating.Sample * f.battles(1, jobs...)
	}
	scores, err := f.score(ctx, allowance, jobs...)
	if err != nil {
		return nil, err
	}
	if improvement.Before = scores[0].Rating; r.validation != nil {
		improvement.ValidationBefore = scores[1].Rating
	}
	return improvement, nil
}
