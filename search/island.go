package search

import (
	"slices"

	"github.com/evolve/evolve/fitness"
)

// An island is a population that breeds apart.
type island struct {
	islandState
	members []*member // best first
}

type islandState struct {
	// Size is how many members it has room for.
	ID, Size int
	// Sample is what its members are compared on, and Used the work that it has bred on that.
	Sample fitness.Sample
	Used   int64
	// Spent is the work that it has done on its level.
	Spent int64
	// Overdraft is the work that it has done beyond its quotas, since a race is played to its end.
	Overdraft int64
	// Founders is how many random candidates it has still to try.
	Founders int
	// Improved is the last generation in which a child took its lead, or it got a new level.
	Improved int
}

// A member is an individual as one island knows it.
type member struct {
	*Individual
	// evidence is on the island's sample, or nil until that has been played.
	evidence *fitness.Evidence
	// tallied says that its individual has the rating and the matchups of this evidence.
	tallied bool
}

func (m *member) merit() merit { return merit{Shape: m.shape, Fitness: m.fitness()} }

func (m *member) fitness() float64 { return m.evidence.Rating.Fitness }

func (e *Evolution) newIsland(members ...*Individual) *island {
	island := &island{islandState: islandState{ID: e.totals.Islands, Size: e.setup.islandSize()}}
	e.totals.Islands++
	island.add(members...)
	return island
}

func (p *Plan) islandSize() int { return p.Population / p.Islands }

// add takes in those that are not members yet. They have still to play the sample.
func (i *island) add(individuals ...*Individual) {
	for _, individual := range individuals {
		if !i.has(individual) {
			i.members = append(i.members, &member{Individual: individual})
		}
	}
}

func (i *island) has(individual *Individual) bool {
	return slices.ContainsFunc(i.members, func(m *member) bool { return m.Warrior.Code() == individual.Warrior.Code() })
}

func (i *island) individuals() []*Individual {
	individuals := make([]*Individual, len(i.members))
	for rank, member := range i.members {
		individuals[rank] = member.Individual
	}
	return individuals
}

func (i *island) merits() []merit {
	merits := make([]merit, len(i.members))
	for rank, member := range i.members {
		merits[rank] = member.merit()
	}
	return merits
}

// forget drops the sample, and all that was learnt on it.
func (i *island) forget() {
	i.Sample, i.Used = fitness.Sample{}, 0
	for _, member := range i.members {
		member.evidence = nil
	}
}

// admit lets children in, as the model says.
func (i *island) admit(p *Plan, children []*member) {
	members, size := i.members, i.Size
	// An elite that fills the island would shut out every child, so then all compete.
	if p.Model == Generational && p.Elitism < size {
		children = survivors(i.Size, (*member).merit, children)
		// Old members fill the places for which too few children finished.
		members = members[:min(max(p.Elitism, size-len(children)), len(members))]
		children = children[:min(len(children), size-len(members))]
	}
	i.members = survivors(i.Size, (*member).merit, members, children)
}
