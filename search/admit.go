package search

import "github.com/evolve/evolve/fitness"

// Tell takes the verdicts on the entries of [Search.Ask], in their order.
func (s *Search) Tell(verdicts []fitness.Verdict) {
	finishers := make([]*Individual, len(verdicts))
	arrivals := make([][]*Individual, len(s.islands))
	opponents := 0
	for i, verdict := range verdicts {
		child := s.brood[i]
		s.depthOf(child.island).Battles += int64(verdict.Battles)
		if verdict.Card == nil {
			continue
		}
		opponents = len(verdict.Card.Matchups)
		finishers[i] = child.individual(verdict)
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
	s.register(finishers, verdicts)
	s.learn(s.report.Operators)

	if len(s.hall) > 0 {
		opponents = len(s.hall[0].Card.Matchups)
	}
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
func (s *Search) register(finishers []*Individual, verdicts []fitness.Verdict) {
	placed := map[*Individual]bool{}
	for _, individual := range s.living() {
		placed[individual] = true
	}
	s.report.Candidates = len(verdicts)
	for i, verdict := range verdicts {
		child, finisher := s.brood[i], finishers[i]
		s.report.Battles += verdict.Battles
		if placed[finisher] {
			s.serials++
			finisher.Serial = s.serials
			s.report.Born = append(s.report.Born, finisher)
		} else if s.plan.KeepRejects {
			s.report.Rejects = append(s.report.Rejects, Reject{child.individual(verdict), verdict.Fate, verdict.Battles})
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

func (c candidate) individual(verdict fitness.Verdict) *Individual {
	individual := &Individual{Warrior: c.warrior, Card: verdict.Card, Niche: verdict.Niche, Island: c.island, Operator: c.origin}
	for _, parent := range []*Individual{c.parent, c.mate} {
		if parent != nil {
			individual.Parents = append(individual.Parents, parent.Serial)
		}
	}
	return individual
}
