package search

import (
	"cmp"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// A style says whether a warrior ties most of the battles that it does not win, as
// papers do, or loses them, as scanners do. 0 is not known.
type style int

const (
	defensive style = iota + 1
	aggressive
)

func styleOf(e *fitness.Evidence) style {
	if e.Count(sim.Tie) > e.Count(sim.Loss) {
		return defensive
	}
	return aggressive
}

// rank orders the waiting islands from the best, but lets the styles take turns while
// they are close. Otherwise the one that is quicker to tune would take every place.
func (l *level) rank() {
	const within = 12 // points of score
	score := func(i *island) float64 { return i.members[0].evidence.Rating.Score }
	for _, island := range l.waiting {
		island.Style = styleOf(island.members[0].evidence)
	}
	slices.SortStableFunc(l.waiting, func(a, b *island) int {
		return cmp.Compare(b.members[0].fitness(), a.members[0].fitness())
	})
	last := l.last
	for rest := l.waiting; len(rest) > 0; last, rest = rest[0].Style, rest[1:] {
		other := slices.IndexFunc(rest, func(i *island) bool { return i.Style != last })
		if other > 0 && score(rest[other]) > score(rest[0])-within {
			next := rest[other]
			copy(rest[1:], rest[:other])
			rest[0] = next
		}
	}
}
