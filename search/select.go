package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/evolve/evolve/fitness"
)

// A selector chooses a parent, by its rank from the fittest on.
type selector func(r *rand.Rand) int

// selector chooses among so many members. Only lexicase asks for their matchups.
func (p *Plan) selector(members int, matchups func(rank int) []fitness.Matchup) selector {
	if p.Selection == Lexicase {
		return lexicase(members, matchups, p.Objective)
	}
	return func(r *rand.Rand) int {
		winner := r.IntN(members)
		for range p.TournamentSize - 1 {
			winner = min(winner, r.IntN(members))
		}
		return winner
	}
}

// lexicase is epsilon-lexicase selection with opponents as the cases. Near the
// best means within the members' median absolute deviation on that opponent.
func lexicase(members int, matchups func(rank int) []fitness.Matchup, objective fitness.Objective) selector {
	// A draw looks at so many members at most, or a generation would be quadratic.
	const mostMembers = 128
	values := make([][]float64, len(matchups(0)))
	for rank := range members {
		for seat, matchup := range matchups(rank) {
			values[seat] = append(values[seat], objective.Value(matchup))
		}
	}
	tolerances := make([]float64, len(values))
	for seat := range values {
		tolerances[seat] = medianDeviation(values[seat])
	}
	return func(r *rand.Rand) int {
		left := make([]int, min(members, mostMembers))
		for i := range left {
			left[i] = i
			if members > mostMembers {
				left[i] = r.IntN(members)
			}
		}
		for _, seat := range r.Perm(len(values)) {
			best := math.Inf(-1)
			for _, i := range left {
				best = max(best, values[seat][i])
			}
			left = slices.DeleteFunc(left, func(i int) bool { return values[seat][i] < best-tolerances[seat] })
			if len(left) == 1 {
				break
			}
		}
		return left[r.IntN(len(left))]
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
