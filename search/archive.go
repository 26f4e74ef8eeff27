package search

import (
	"math"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// The archive holds the fittest warrior seen in each niche of behaviour.
type archive struct {
	cells [fitness.Niches]*Individual
	depth
}

func (a *archive) elites() []*Individual {
	return slices.DeleteFunc(slices.Clone(a.cells[:]), func(elite *Individual) bool { return elite == nil })
}

// offer gives an individual its niche if it is fitter than the holder, on a
// sample at least as deep.
func (a *archive) offer(individual *Individual) {
	holder := a.cells[individual.Niche]
	if holder == nil || individual.Card.Sample >= max(a.Sample, holder.Card.Sample) && individual.Card.Fitness > holder.Card.Fitness {
		a.cells[individual.Niche] = individual
	}
}

// NicheBars gives the fitness to beat in each niche, for the heat of [Search.Ask].
func (s *Search) NicheBars() []float64 {
	bars := make([]float64, fitness.Niches)
	for niche, elite := range s.archive.cells {
		bars[niche] = math.Inf(-1)
		if elite != nil {
			bars[niche] = elite.Card.Fitness
		}
	}
	return bars
}
