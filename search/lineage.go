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

// newIndividual makes a candidate outside any batch.
func (e *Evolution) newIndividual(warrior sim.Warrior, origin string, island *island) *Individual {
	return &Individual{
		Warrior: warrior, Niche: fitness.NicheOf(e.arena.Profile(genome.Program(warrior))), Island: island.ID,
		Operator: origin, shape: e.setup.shapeOf(warrior), design: designOf(warrior),
	}
}

// addBirth counts a candidate, in the generation in which its race ends.
func (e *Evolution) addBirth(candidate *Individual, fate fitness.Fate, battles int) {
	e.births = append(e.births, birth{candidate, fate, battles})
	e.report.Candidates++
}

// register numbers the newborn that live and their ancestors, and lists the rest as rejects.
func (e *Evolution) register(living []*Individual) error {
	e.report.Rescored = slices.DeleteFunc(distinct(e.report.Rescored), func(i *Individual) bool { return i.Serial == 0 })
	kept := map[*Individual]bool{}
	for _, individual := range living {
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
	for _, individual := range slices.Concat(e.report.Born, e.report.Rescored) {
		if len(e.setup.Hill.Opponents) <= smallHill {
			e.addMatchups(individual)
		}
		individual.untallied = nil
	}
	return e.buildDesigns(e.report.Born)
}

// buildDesigns replaces the programs of newborn designs. Most children are never kept, and so never built here.
func (e *Evolution) buildDesigns(born []*Individual) (err error) {
	for _, individual := range born {
		if _, isBuilt := individual.Warrior.(genome.Design); individual.design != nil && !isBuilt {
			if individual.Warrior, err = e.setup.restore(individual.genome()); err != nil {
				return err
			}
		}
	}
	return nil
}

// listDeaths needs the serials that were living when the generation began.
func (e *Evolution) listDeaths(before, living []int64) {
	slices.Sort(living)
	e.report.Living = living
	e.report.Died = slices.DeleteFunc(append(before, serials(e.report.Born)...), func(serial int64) bool {
		_, lives := slices.BinarySearch(living, serial)
		return lives
	})
}

// addMatchups completes a rating that was made in this generation.
func (e *Evolution) addMatchups(individual *Individual) {
	if evidence := individual.untallied; evidence != nil {
		individual.Rating, individual.untallied = new(evidence.Rating), nil
		individual.Rating.Matchups = e.list.Matchups(evidence, genome.Program(individual.Warrior))
	}
}
