package search

import (
	"cmp"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// Tell takes the verdicts on the entries that it was last asked for, in their order.
// Where founders need another round it returns that, to be raced and told too.
func (s *Search) Tell(verdicts []fitness.Verdict) []fitness.Entry {
	for i, verdict := range verdicts {
		s.brood[s.racing[i]].verdict = verdict
	}
	if round := s.sift(); len(round) > 0 {
		return round
	}
	s.admit()
	return nil
}

// sift is a round of successive halving on each island with too many founders:
// the best third go on, to twice the sample.
func (s *Search) sift() (round []fitness.Entry) {
	founders := make([][]int, len(s.islands))
	for i, child := range s.brood {
		if child.founder && child.verdict.Card != nil {
			founders[child.island] = append(founders[child.island], i)
		}
	}
	s.racing = s.racing[:0]
	for i, island := range s.islands {
		field := founders[i]
		if len(field) < 2*island.size || island.depth.Sample == fitness.EveryStart {
			continue
		}
		slices.SortStableFunc(field, func(a, b int) int {
			return cmp.Compare(s.brood[b].verdict.Card.Fitness, s.brood[a].verdict.Card.Fitness)
		})
		island.depth.Sample = fitness.Deeper(island.depth.Sample)
		for rank, index := range field {
			if child := &s.brood[index]; rank < max(len(field)/3, island.size) {
				s.racing = append(s.racing, index)
				round = append(round, fitness.Entry{Warrior: child.warrior, Sample: island.depth.Sample})
			} else {
				child.verdict.Fate, child.verdict.Card = fitness.Outrun, nil
			}
		}
	}
	return round
}

// admit offers each finisher to its island, the archive and the hall of fame.
func (s *Search) admit() {
	if s.next == 0 {
		s.archive.Sample = s.islands[0].depth.Sample
	}
	finishers := make([]*Individual, len(s.brood))
	arrivals := make([][]*Individual, len(s.islands))
	for i, child := range s.brood {
		verdict := child.verdict
		s.depthOf(child.island).Battles += int64(verdict.Battles)
		if verdict.Card == nil {
			continue
		}
		finishers[i] = child.individual()
		s.archive.offer(finishers[i])
		if child.island != archiveIsland {
			arrivals[child.island] = append(arrivals[child.island], finishers[i])
		}
	}
	for i, island := range s.islands {
		if island.admit(arrivals[i], s.plan.Settings) {
			island.improved = s.next
		}
	}
	s.induct(finishers)
	s.register(finishers)
	s.learn(s.report.Operators)

	opponents := len(s.hall[0].Card.Matchups)
	for island := archiveIsland; island < len(s.islands); island++ {
		s.depthOf(island).deepen(s.plan.DeepenAfter, opponents)
	}
}

func (s *Search) depthOf(island int) *depth {
	if island == archiveIsland {
		return &s.archive.depth
	}
	return &s.islands[island].depth
}

// register numbers the finishers that found a place, and counts the rest.
func (s *Search) register(finishers []*Individual) {
	placed := map[*Individual]bool{}
	for _, individual := range s.living() {
		placed[individual] = true
	}
	s.report.Candidates = len(s.brood)
	for i, child := range s.brood {
		verdict, finisher := child.verdict, finishers[i]
		s.report.Battles += verdict.Battles
		if placed[finisher] {
			s.serials++
			finisher.Serial = s.serials
			s.report.Born = append(s.report.Born, finisher)
		} else if s.plan.KeepRejects {
			s.report.Rejects = append(s.report.Rejects, Reject{child.individual(), verdict.Fate, verdict.Battles})
		}
		if child.operator < 0 {
			continue
		}
		outcome := &s.report.Operators[child.operator]
		outcome.Candidates++
		outcome.Battles += verdict.Battles
		if placed[finisher] {
			outcome.Survivors++
			if fittestFirst(finisher, child.parent) < 0 {
				outcome.Improvements++
			}
		}
	}
}

func (c candidate) individual() *Individual {
	individual := &Individual{Warrior: c.warrior, Card: c.verdict.Card, Niche: c.verdict.Niche, Island: c.island, Operator: c.origin}
	for _, parent := range []*Individual{c.parent, c.mate} {
		if parent != nil {
			individual.Parents = append(individual.Parents, parent.Serial)
		}
	}
	return individual
}
