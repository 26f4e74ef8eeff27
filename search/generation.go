package search

import "github.com/evolve/evolve/fitness"

// A Generation is what one generation did, and how it left the search. It is
// valid until the next [Search.Ask].
type Generation struct {
	Number     int
	Candidates int
	Battles    int
	// Born are the children that found a place, in the order of their serials.
	Born []*Individual
	// Rescored are those whose card changed after their race.
	Rescored []*Individual
	Rejects  []Reject

	Population []*Individual
	Hall       []*Individual // champion first
	Elites     []*Individual // by niche
	Operators  []OperatorOutcome
	// Diversity is the mean distance between members of the population.
	Diversity float64
}

// A Reject is a candidate that found no place. Only a finisher has a card.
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

func (s *Search) beginReport(rates []float64) {
	s.report = Generation{Number: s.next, Operators: make([]OperatorOutcome, len(rates))}
	for i, operator := range s.operators {
		s.report.Operators[i] = OperatorOutcome{Name: operator.Name, Rate: rates[i]}
	}
}

// Close ends the generation.
func (s *Search) Close() Generation {
	s.induct(s.living())
	if every := s.plan.MigrateEvery; every > 0 && s.next > 0 && s.next%every == 0 {
		s.migrate()
	}
	report := s.report
	report.Population = s.Population()
	for _, member := range report.Population {
		s.archive.offer(member)
	}
	report.Hall, report.Elites = s.hall, s.archive.elites()
	report.Diversity = s.diversity(report.Population)
	if s.plan.RestartAfter > 0 {
		s.restartStale()
	}
	s.next++
	return report
}

// diversity estimates the mean distance from a fixed number of random pairs.
func (s *Search) diversity(population []*Individual) float64 {
	const pairs, slot = 64, -1
	if len(population) < 2 {
		return 0
	}
	r, sum := s.stream(slot), 0.0
	for range pairs {
		i := r.IntN(len(population))
		j := (i + 1 + r.IntN(len(population)-1)) % len(population)
		sum += s.plan.Codec.Distance(population[i].Warrior, population[j].Warrior)
	}
	return sum / pairs
}
