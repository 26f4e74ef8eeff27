package search

import (
	"cmp"
	"math"
	"slices"
)

// An island is a population that breeds apart.
type island struct {
	size    int
	members []*Individual // fittest first; none while it waits to be founded
	depth   depth
	// improved is the last generation in which a child became its fittest.
	improved int
}

func fittestFirst(a, b *Individual) int { return cmp.Compare(b.Card.Fitness, a.Card.Fitness) }

// bar is the fitness that a child must beat to be worth scoring in full.
func (i *island) bar() float64 {
	if len(i.members) < i.size {
		return math.Inf(-1)
	}
	return i.members[len(i.members)-1].Card.Fitness
}

// admit lets children in as the model says, and reports whether one of them is
// now the fittest.
func (i *island) admit(children []*Individual, settings Settings) bool {
	if len(children) == 0 {
		return false
	}
	slices.SortStableFunc(children, fittestFirst)
	improved := len(i.members) == 0 || children[0].Card.Fitness > i.members[0].Card.Fitness
	if settings.Model == Generational {
		// Old members fill the places for which too few children finished.
		kept := min(max(settings.Elitism, i.size-len(children)), len(i.members))
		i.members, children = i.members[:kept], children[:min(len(children), i.size-kept)]
	}
	i.members = append(slices.Clip(i.members), children...)
	slices.SortStableFunc(i.members, fittestFirst)
	i.members = i.members[:min(len(i.members), i.size)]
	return improved
}

// migrate sends each island's fittest to the next one on the ring, where it
// takes the last place if it is fit enough.
func (s *Search) migrate() {
	migrants := make([][]*Individual, len(s.islands))
	for i, island := range s.islands {
		migrants[(i+1)%len(s.islands)] = slices.Clone(island.members[:min(len(island.members), 1)])
	}
	for i, island := range s.islands {
		if len(migrants[i]) > 0 && len(island.members) > 0 && !slices.Contains(island.members, migrants[i][0]) {
			island.admit(migrants[i], Settings{Model: Steady})
		}
	}
}

// restartStale empties the islands that have stopped improving. What they found
// lives on in the archive and the hall of fame.
func (s *Search) restartStale() {
	for _, island := range s.islands {
		if s.next-island.improved >= s.plan.RestartAfter {
			island.members, island.depth = nil, depth{Sample: s.plan.Sample}
		}
	}
}
