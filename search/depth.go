package search

import (
	"slices"

	"github.com/evolve/evolve/fitness"
)

// A depth is the sample on which a population is judged, and the battles that
// it has spent so far.
type depth struct {
	Sample  int
	Battles int64
}

// deepen doubles the sample once scoring in full has become a small enough part
// of all the work. A search that stays on one sample learns its luck.
func (d *depth) deepen(after, opponents int) {
	if after > 0 && d.Battles/int64(after)/int64(opponents) >= int64(d.Sample) {
		d.Sample = fitness.Deeper(d.Sample)
	}
}

// Outdate says that the hill has changed, so that every card must be earned
// again. Call it between [Search.Tell] and [Search.Doubts].
func (s *Search) Outdate() {
	for _, individual := range s.living() {
		individual.outdated = true
	}
}

// Doubts asks for the cards that are outdated, or shallower than their place needs.
func (s *Search) Doubts() []fitness.Request {
	needs := map[*Individual]int{}
	need := func(sample int, individuals ...*Individual) {
		for _, individual := range individuals {
			needs[individual] = max(needs[individual], sample)
		}
	}
	deepest := s.deepest()
	need(deepest, s.hall...)
	need(s.archive.Sample, s.archive.elites()...)
	for _, island := range s.islands {
		need(island.depth.Sample, island.members...)
		// A young island's claim to the title is checked on the hall's sample.
		if len(island.members) > 0 && len(s.hall) > 0 {
			if best := slices.MinFunc(island.members, bestFirst); bestFirst(best, s.hall[0]) < 0 {
				need(deepest, best)
			}
		}
	}

	var requests []fitness.Request
	s.doubted = nil
	for _, individual := range s.living() {
		request := fitness.Request{Warrior: individual.Warrior, Sample: needs[individual], Known: individual.Card}
		if individual.outdated {
			request.Known = nil
		} else if individual.Card.Sample >= request.Sample {
			continue
		}
		requests, s.doubted = append(requests, request), append(s.doubted, individual)
	}
	return requests
}

// Settle takes the cards that [Search.Doubts] asked for.
func (s *Search) Settle(cards []*fitness.Card) {
	for i, individual := range s.doubted {
		s.report.Battles += cards[i].Played()
		if !individual.outdated {
			s.report.Battles -= individual.Card.Played()
		}
		individual.Card, individual.outdated = cards[i], false
	}
	s.report.Rescored = s.doubted
	for _, island := range s.islands {
		slices.SortStableFunc(island.members, fittestFirst)
	}
}

// deepest is the sample of the hall of fame: the deepest that any island has had.
func (s *Search) deepest() int {
	sample := s.hallSample
	for _, island := range s.islands {
		sample = max(sample, island.depth.Sample)
	}
	return sample
}
