package search

import (
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A birth is a candidate of the generation in progress.
type birth struct {
	*Individual
	fate    fitness.Fate
	battles int
}

// create makes a candidate outside any batch.
func (e *Evolution) create(warrior sim.Warrior, origin string, island *island) *Individual {
	niche := fitness.NicheOf(e.arena.Profile(genome.Program(warrior)))
	individual := &Individual{Warrior: warrior, Niche: niche, Island: island.ID, Operator: origin}
	e.births = append(e.births, birth{Individual: individual})
	e.report.Candidates++
	return individual
}

// rankElites gives each individual its niche, if it has come further than the holder,
// or is better on the same sample.
func (e *Evolution) rankElites(individuals []*Individual) {
	for _, individual := range individuals {
		if holder := e.archive[individual.Niche]; holder == nil || bestFirst(individual, holder) < 0 {
			e.archive[individual.Niche] = individual
		}
	}
}

// mates are the warriors that the top island may cross with: the best elites.
func (e *Evolution) mates() []*Individual {
	const most = 16
	elites := slices.SortedStableFunc(slices.Values(distinct(e.archive[:])), bestFirst)
	return elites[:min(len(elites), most)]
}

// rankHall fills the hall of fame with the islands' leaders, which differ more than
// the members of one island do, and with other warriors where those are too few.
func (e *Evolution) rankHall() {
	var leaders []*Individual
	for _, island := range e.islands() {
		leaders = append(leaders, island.members[0].Individual)
	}
	unjudged := func(i *Individual) bool { return i.evidence == nil }
	judged := slices.DeleteFunc(e.living(), unjudged)
	slices.SortStableFunc(leaders, bestFirst)
	slices.SortStableFunc(judged, bestFirst)
	// The champion keeps its title against an equal.
	champion := slices.MinFunc(slices.DeleteFunc(slices.Concat(e.hall, judged), unjudged), bestFirst)
	hall := distinct([]*Individual{champion}, leaders, judged)
	e.hall = hall[:min(len(hall), e.setup.HallOfFame)]
	slices.SortStableFunc(e.hall, bestFirst)
}

// register numbers the newborn that live and their ancestors, and lists the rest as rejects.
func (e *Evolution) register() {
	rescored := slices.DeleteFunc(e.report.Rescored, func(i *Individual) bool { return i.Serial == 0 })
	kept := map[*Individual]bool{}
	for _, individual := range distinct(e.living(), e.report.Population) {
		kept[individual] = true
	}
	for _, born := range slices.Backward(e.births) {
		for _, parent := range born.parents {
			kept[parent] = kept[parent] || kept[born.Individual]
		}
	}
	for _, born := range e.births {
		for _, parent := range born.parents {
			born.Parents = append(born.Parents, parent.Serial)
		}
		born.parents = nil
		if kept[born.Individual] {
			e.totals.Serials++
			born.Serial = e.totals.Serials
			e.report.Born = append(e.report.Born, born.Individual)
		} else if e.setup.KeepRejects {
			e.report.Rejects = append(e.report.Rejects, Reject{born.Individual, born.fate, born.battles})
		}
	}
	e.births = nil

	// A row for every warrior and every opponent of a large hill would fill a disk.
	const smallHill = 48
	if len(e.setup.Hill.Opponents) <= smallHill {
		e.addMatchups(slices.Concat(e.report.Born, rescored))
	}
	newborn := func(i *Individual) bool { return slices.Contains(e.report.Born, i) }
	newToHall := slices.DeleteFunc(e.addMatchups(e.hall), newborn)
	e.report.Rescored = distinct(rescored, newToHall)
}

// listDeaths needs the serials that were living when the generation began.
func (e *Evolution) listDeaths(before []int64) {
	living := slices.Sorted(slices.Values(serials(e.living())))
	e.report.Living = living
	e.report.Died = slices.DeleteFunc(append(before, serials(e.report.Born)...), func(serial int64) bool {
		_, lives := slices.BinarySearch(living, serial)
		return lives
	})
}

// addMatchups completes the ratings that have no matchups, and gives their owners.
func (e *Evolution) addMatchups(individuals []*Individual) (changed []*Individual) {
	for _, individual := range individuals {
		if individual.Rating.Matchups == nil {
			individual.Rating = new(individual.evidence.Rating)
			individual.Rating.Matchups = e.list.Matchups(individual.evidence, genome.Program(individual.Warrior))
			changed = append(changed, individual)
		}
	}
	return changed
}
