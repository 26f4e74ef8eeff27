package search

import "github.com/evolve/evolve/fitness"

// A Generation is what one generation did, and how it left the search. Later generations
// do not change it, or its individuals.
type Generation struct {
	Number     int
	Candidates int
	Battles    int
	// Born are the children that found a place, in the order of their serials. One that
	// lost it again within the generation is listed only if a descendant lives.
	Born []*Individual
	// Rescored are those whose rating changed after their race.
	Rescored []*Individual
	Rejects  []Reject
	// Living are the serials of all that may yet have children, and Died those that no longer may.
	Living, Died []int64

	Hall      []*Individual // champion first
	Elites    []*Individual // by niche
	Operators []OperatorOutcome
	// Diversity is the mean distance between members of the population.
	Diversity float64
}

// detach gives it copies of its individuals, whose ratings the search goes on to replace.
func (g *Generation) detach() {
	for _, individuals := range [][]*Individual{g.Born, g.Rescored, g.Hall, g.Elites} {
		for i, individual := range individuals {
			individuals[i] = new(*individual)
		}
	}
}

// A Reject is a candidate that found no place. Only a finisher has a rating.
type Reject struct {
	*Individual
	Fate    fitness.Fate
	Battles int
}

// An OperatorOutcome is how one operator did in a generation.
type OperatorOutcome struct {
	Name       string
	Rate       float64
	Candidates int
	Battles    int
	// Survivors found a place, and Improvements were fitter than their parent too.
	Survivors, Improvements int
}
