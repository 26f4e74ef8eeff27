package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/evolve/evolve/fitness"
)

// A selector chooses a parent.
type selector func(r *rand.Rand) *Individual

func (s *Search) selector(members []*Individual) selector {
	if s.plan.Selection == Lexicase {
		return lexicase(members, s.plan.Objective)
	}
	return tournament(members, s.plan.TournamentSize)
}

func tournament(members []*Individual, size int) selector {
	return func(r *rand.Rand) *Individual {
		winner := members[r.IntN(len(members))]
		for range size - 1 {
			if rival := members[r.IntN(len(members))]; fittestFirst(rival, winner) < 0 {
				winner = rival
			}
		}
		return winner
	}
}

// lexicase is epsilon-lexicase selection with opponents as the cases. Near the
// best means within the members' median absolute deviation on that opponent.
func lexicase(members []*Individual, objective fitness.Objective) selector {
	// A draw looks at so many members at most, or a generation would be quadratic.
	const mostContenders = 128
	values := make([][]float64, len(members[0].Card.Matchups))
	tolerances := make([]float64, len(values))
	for seat := range values {
		for _, member := range members {
			values[seat] = append(values[seat], objective.Value(member.Card.Matchups[seat]))
		}
		tolerances[seat] = medianDeviation(values[seat])
	}
	return func(r *rand.Rand) *Individual {
		contenders := make([]int, min(len(members), mostContenders))
		for i := range contenders {
			if contenders[i] = i; len(members) > mostContenders {
				contenders[i] = r.IntN(len(members))
			}
		}
		for _, seat := range r.Perm(len(values)) {
			best := math.Inf(-1)
			for _, i := range contenders {
				best = max(best, values[seat][i])
			}
			contenders = slices.DeleteFunc(contenders, func(i int) bool { return values[seat][i] < best-tolerances[seat] })
			if len(contenders) == 1 {
				break
			}
		}
		return members[contenders[r.IntN(len(contenders))]]
	}
}

func medianDeviation(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	median := stat.Quantile(0.5, stat.Empirical, sorted, nil)
	for i, value := range sorted {
		sorted[i] = math.Abs(value - median)
	}
	slices.Sort(sorted)
	return stat.Quantile(0.5, stat.Empirical, sorted, nil)
}
