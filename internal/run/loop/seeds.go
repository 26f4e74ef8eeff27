package loop

import (
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// betterSeed gives the seed that does best on the closing sample, or nil if none beats the winner.
// The search ranks by other battles, and counts its sparring partners, so its choice may be behind.
func (r *Run) betterSeed(ctx context.Context, f *finisher, winner sim.Warrior, sample int) (*search.Individual, error) {
	plan, err := r.SearchFor(ctx, r.inputs)
	if err != nil {
		return nil, err
	}
	field, entered := []sim.Warrior{winner}, map[string]bool{winner.Code(): true}
	for _, seed := range plan.Seeds {
		if !entered[seed.Code()] {
			field, entered[seed.Code()] = append(field, seed), true
		}
	}
	best, err := f.best(ctx, r.hill, field, sample)
	if best == field[0] || err != nil {
		return nil, err
	}
	// The search numbers from 1, so a negative serial is nobody else's.
	serial := -1 - slices.IndexFunc(plan.Seeds, func(seed sim.Warrior) bool { return seed.Code() == best.Code() })
	return &search.Individual{Serial: int64(serial), Warrior: best, Island: -1, Operator: "seed"}, nil
}

// An entrant is a warrior in [finisher.best], and its rating so far.
type entrant struct {
	warrior sim.Warrior
	rating  *fitness.Rating
}

// best gives the first of the warriors that do best on a sample. They play it together, a little
// deeper at a time, and those that are clearly behind drop out.
func (f *finisher) best(ctx context.Context, hill *fitness.Hill, warriors []sim.Warrior, sample int) (sim.Warrior, error) {
	field := make([]*entrant, len(warriors))
	for i, warrior := range warriors {
		field[i] = &entrant{warrior: warrior}
	}
	const firstPerSecond = 4 // the first depth takes a quarter of a second
	depth := max(f.perSecond/firstPerSecond/len(field)/len(hill.Opponents), 1)
	for ; len(field) > 1; depth = fitness.Deeper(depth) {
		if err := f.deepen(ctx, hill, field, min(depth, sample)); err != nil {
			return nil, err
		}
		leader := slices.MinFunc(field, func(a, b *entrant) int { return fitness.Compare(a.rating, b.rating) })
		if depth >= sample || !slices.ContainsFunc(field, func(e *entrant) bool { return e.rating.Sample != fitness.EveryStart }) {
			return leader.warrior, nil
		}
		field = slices.DeleteFunc(field, func(e *entrant) bool { return hill.ClearlyBehind(e.rating, leader.rating) })
	}
	return field[0].warrior, nil
}

func (f *finisher) deepen(ctx context.Context, hill *fitness.Hill, field []*entrant, sample int) error {
	jobs := make([]scoringJob, len(field))
	for i, e := range field {
		jobs[i] = scoringJob{genome.Program(e.warrior), hill}
	}
	f.begin(f.battles(sample, jobs...))
	for i, e := range field {
		ratings, err := f.judge.Rate(ctx, hill, []fitness.Request{{Warrior: jobs[i].warrior, Sample: sample, Known: e.rating}})
		if err != nil {
			return err
		}
		e.rating = ratings[0]
		f.advance(e.rating.Battles)
	}
	return nil
}
