package report

import (
	"cmp"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// HardestFirst sorts results by their scores.
func HardestFirst(results []OpponentResult) []OpponentResult {
	byScore := func(a, b OpponentResult) int { return cmp.Compare(a.Score(), b.Score()) }
	return slices.SortedStableFunc(slices.Values(results), byScore)
}

// Rematched lists the results that have a rematch, with its tally in place of their own, the hardest first.
func Rematched(results []OpponentResult) (rematched []OpponentResult) {
	for _, result := range results {
		if result.Tally = result.Rematch; result.Battles() > 0 {
			rematched = append(rematched, result)
		}
	}
	return HardestFirst(rematched)
}

// TellsHardest says that results are deep enough for the lowest scores to be those of the hardest
// opponents, and not of the unluckiest.
func TellsHardest(results []OpponentResult) bool {
	return !slices.ContainsFunc(results, func(r OpponentResult) bool { return !r.Whole && r.Battles() < fitness.TellingSample })
}

// Results lists the champion's matchups on the hill.
func (c Champion) Results() []OpponentResult {
	results := RatingResults(c.Hill, c.Rating)
	for _, rematch := range c.Rematches {
		results[rematch.Seat].Rematch = rematch.Tally
	}
	return results
}
