package search

import (
	"slices"

	"github.com/evolve/evolve/fitness"
)

func bestFirst(a, b *Individual) int { return fitness.Compare(a.Card, b.Card) }

// induct ranks the hall of fame again, with those of the nominees that have been
// judged on its sample. Of equals, the older stays ahead.
func (s *Search) induct(nominees []*Individual) {
	s.hallSample = s.deepest()
	nominees = slices.DeleteFunc(slices.Clone(nominees), func(nominee *Individual) bool {
		return nominee == nil || nominee.Card.Sample < s.hallSample
	})
	s.hall = distinct(s.hall, nominees)
	slices.SortStableFunc(s.hall, bestFirst)
	s.hall = slices.Clone(s.hall[:min(len(s.hall), s.plan.HallOfFame)])
}
