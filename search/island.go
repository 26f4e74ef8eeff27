package search

import (
	"slices"

	"github.com/evolve/evolve/fitness"
)

// An island is a population that breeds apart.
type island struct {
	islandState
	members []*member // best first
	// arrivals have still to play the sample.
	arrivals []*Individual
	races    []*openRace // the most hopeful first
	wave     *wave       // nil unless it has tasks out
}

type islandState struct {
	// Size is how many members it has room for.
	ID, Size int
	// Sample is what its members are compared on, and Used the work that it has bred on that.
	Sample fitness.Sample
	Used   int64
	// Spent is the work that it has done on its level.
	Spent int64
	// Founders is how many random candidates it has still to try.
	Founders int
	// Improved is the last generation in which a child took its lead, or it got a new level.
	Improved int
}

// A member is an individual as one island knows it.
type member struct {
	*Individual
	// evidence is on the island's sample.
	evidence *fitness.Evidence
	// tallied says that its individual has the rating and the matchups of this evidence.
	tallied bool
	// These are made when first wanted.
	arranged *fitness.Baseline
	shared   *fitness.Shared
}

func (m *member) share() *fitness.Shared {
	if m.shared == nil {
		m.shared = fitness.Share(encode(sharedMember{Genome: m.genome(), Evidence: m.evidence}))
	}
	return m.shared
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

// add takes in those that are not there yet.
func (i *island) add(individuals ...*Individual) {
	for _, individual := range individuals {
		if !i.has(individual) {
			i.arrivals = append(i.arrivals, individual)
		}
	}
}

func (i *island) has(individual *Individual) bool {
	return slices.ContainsFunc(i.individuals(), func(other *Individual) bool { return other.Warrior.Code() == individual.Warrior.Code() })
}

// individuals lists the members, and then the arrivals.
func (i *island) individuals() []*Individual { return append(individualsOf(i.members), i.arrivals...) }

func individualsOf(members []*member) []*Individual {
	individuals := make([]*Individual, len(members))
	for rank, member := range members {
		individuals[rank] = member.Individual
	}
	return individuals
}

// held lists those that its races and its wave still need, members or not.
func (i *island) held() (individuals []*Individual) {
	for _, race := range i.races {
		individuals = append(individuals, race.baseline.Individual)
		if race.isNominee {
			individuals = append(individuals, race.candidate)
		} else {
			individuals = append(individuals, race.candidate.parents...)
		}
	}
	if i.wave != nil {
		individuals = append(individuals, i.wave.elites...)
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

// forget drops the sample, all that was learnt on it, and the work in progress.
func (i *island) forget() {
	if i.wave != nil && i.wave.cancel != nil {
		i.wave.cancel()
	}
	i.Sample, i.Used = fitness.Sample{}, 0
	i.members, i.arrivals, i.races, i.wave = nil, i.individuals(), nil, nil
}

// narrow keeps the best quarter of an island that is between levels.
func (i *island) narrow() {
	const fewest = 4
	i.Size = max(i.Size/4, min(i.Size, fewest))
	i.arrivals = i.arrivals[:min(len(i.arrivals), i.Size)]
}

// admit lets children in, as the model says.
func (i *island) admit(p *Plan, children []*member) {
	if len(children) == 0 {
		return
	}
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
