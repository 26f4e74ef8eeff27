package search

import (
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// Hall lists the hall of fame, champion first. It is empty before generation 0.
func (e *Evolution) Hall() []*Individual {
	hall := individualsOf(e.hall.members)
	if len(hall) == 0 {
		hall = e.hall.individuals() // which have yet to play another hill, or in this version
	}
	slices.SortStableFunc(hall, func(a, b *Individual) int { return fitness.Compare(a.Rating, b.Rating) })
	return hall
}

// nominate has an island's leaders race for the hall of fame, in its next wave.
func (e *Evolution) nominate(i *island) {
	const oneIn = 8
	e.nominees = distinct(e.nominees, individualsOf(i.members[:min(len(i.members), 1+i.Size/oneIn)]))
}

// fillHall gives the hall's empty places to the best of the islands that have bred.
func (e *Evolution) fillHall() {
	if len(e.hall.members) == e.hall.Size {
		return
	}
	there, islands := e.hall.individuals(), e.islands()[1:]
	for rank := range e.hall.Size {
		for _, island := range islands {
			if rank >= len(island.members) || len(there) >= e.hall.Size {
				continue
			}
			leader := island.members[rank].Individual
			if !slices.ContainsFunc(there, func(i *Individual) bool { return i.shape == leader.shape }) {
				there, e.hall.arrivals = append(there, leader), append(e.hall.arrivals, leader)
			}
		}
	}
}

// rateHall gives all of the hall of fame their ratings on its sample, so that they compare.
func (e *Evolution) rateHall() {
	for _, m := range e.hall.members {
		if !m.tallied || m.sample != e.hall.Sample {
			m.tallied = true
			e.rate(m)
			e.addMatchups(m.Individual)
		}
	}
}

// Playoff chooses the best of the hall of fame and the best seed, on a fresh sample of
// about so many battles in all. It takes only as many as it can judge more deeply than the
// champion has been. It changes nothing, so the search may go on as if it had not stopped.
func (e *Evolution) Playoff(ctx context.Context, dispatch fitness.Dispatch, battles int) (*Individual, error) {
	hall, sample := e.Hall(), e.hall.Sample
	if sample.Size == 0 {
		return hall[0], nil // it has not bred since it was loaded from an earlier format
	}
	each := e.list.Battles(e.list.Sample(0, 2*e.list.Battles(sample)))
	// The seed comes first, and so keeps the title against an equal.
	field := distinct([]*Individual{e.seed}, hall[:min(max(battles/each, 1), len(hall))])
	if len(field) == 1 {
		return field[0], nil
	}
	sample = e.list.Sample(sample.First+e.totals.Sampled+each, max(battles/len(field), e.list.Battles(sample)))
	evidence, err := e.list.Examine(ctx, e.runner(dispatch), sample, programsOf(field)...)
	if err != nil {
		return nil, err
	}
	best := slices.MinFunc(evidence, func(a, b *fitness.Evidence) int { return fitness.Compare(&a.Rating, &b.Rating) })
	return field[slices.Index(evidence, best)], nil
}
