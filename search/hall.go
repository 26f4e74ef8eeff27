package search

import (
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// Hall lists the hall of fame, champion first. It is empty before generation 0.
func (e *Evolution) Hall() []*Individual {
	hall := e.hall.individuals()
	slices.SortStableFunc(hall, func(a, b *Individual) int { return fitness.Compare(a.Rating, b.Rating) })
	return hall
}

// nominate has an island's leaders race for the hall of fame, in the next round.
func (e *Evolution) nominate(i *island) {
	const oneIn = 8
	e.nominees = distinct(e.nominees, i.individuals()[:min(len(i.members), 1+i.Size/oneIn)])
}

// fillHall gives the hall's empty places to the best of the islands that have bred.
func (e *Evolution) fillHall(ctx context.Context, dispatch fitness.Dispatch, quotas []quota) error {
	for rank := range e.hall.Size {
		for _, q := range quotas {
			if rank >= len(q.island.members) || len(e.hall.members) == e.hall.Size {
				continue
			}
			leader := q.island.members[rank].Individual
			if !slices.ContainsFunc(e.hall.members, func(m *member) bool { return m.shape == leader.shape }) {
				e.hall.add(leader)
			}
		}
	}
	if e.hall.Sample.Size == 0 {
		e.renew(e.hall, e.totals.Battles)
	}
	return e.refresh(ctx, dispatch, e.hall)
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
	programs := make([]sim.Warrior, len(field))
	for i, individual := range field {
		programs[i] = genome.Program(individual.Warrior)
	}
	sample = e.list.Sample(sample.First+e.totals.Sampled+each, max(battles/len(field), e.list.Battles(sample)))
	evidence, err := e.list.Examine(ctx, e.runner(dispatch), sample, programs...)
	if err != nil {
		return nil, err
	}
	best := slices.MinFunc(evidence, func(a, b *fitness.Evidence) int { return fitness.Compare(&a.Rating, &b.Rating) })
	return field[slices.Index(evidence, best)], nil
}
