package search

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// bestFirst ranks by the objective, but never lets a shallow sample pass a much deeper one.
func bestFirst(a, b *Individual) int {
	depth := func(i *Individual) int { return bits.Len(uint(i.sample.Size)) }
	return cmp.Or(cmp.Compare(depth(b), depth(a)), fitness.Compare(a.Rating, b.Rating))
}

// rankElites gives each individual its niche, if it is better than the holder.
func (e *Evolution) rankElites(individuals []*Individual) {
	for _, individual := range individuals {
		if holder := e.archive[individual.Niche]; holder == nil || bestFirst(individual, holder) < 0 {
			e.archive[individual.Niche] = individual
		}
	}
}

// mates are the warriors that the top islands may cross with: the best elites.
func (e *Evolution) mates() []*Individual {
	const most = 16
	elites := slices.SortedStableFunc(slices.Values(distinct(e.archive[:])), bestFirst)
	return elites[:min(len(elites), most)]
}

// refreshElites rates those again whose hill has changed.
func (e *Evolution) refreshElites(ctx context.Context, dispatch fitness.Dispatch) error {
	outdated := slices.DeleteFunc(distinct(e.archive[:]), func(elite *Individual) bool { return elite.sample.Size > 0 })
	if len(outdated) == 0 {
		return nil
	}
	_, err := e.examine(ctx, dispatch, e.sampleFor(e.hall, 0), outdated)
	return err
}
