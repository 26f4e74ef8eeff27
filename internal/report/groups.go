package report

import (
	"maps"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/runs"
)

// An OpponentResult is a warrior's tally against one opponent.
type OpponentResult struct {
	Opponent, Group string
	Role            runs.Role // empty outside a run
	Weight          float64
	fitness.Tally
	// Whole says that every start was played.
	Whole bool
	// Rematch is empty unless the opponent was played again, as one of the hardest.
	Rematch fitness.Tally
}

// RatingResults lists a rating's matchups, in the order of its hill.
func RatingResults(hill *fitness.Hill, rating *fitness.Rating) []OpponentResult {
	results := make([]OpponentResult, len(rating.Matchups))
	for i, matchup := range rating.Matchups {
		opponent := hill.Opponents[i]
		results[i] = OpponentResult{
			Opponent: opponent.Name, Group: opponent.Group, Weight: opponent.Weight, Tally: matchup.Tally,
			Whole: matchup.Battles() == matchup.Starts,
		}
	}
	return results
}

// Results lists the matchups of the account's subject.
func (a Account) Results() []OpponentResult {
	weights := map[int64]float64{}
	for _, opponent := range a.Opponents {
		weights[opponent.ID] = opponent.Weight
	}
	results := make([]OpponentResult, len(a.Matchups))
	for i, m := range a.Matchups {
		results[i] = OpponentResult{
			Opponent: m.Opponent, Group: m.Group, Role: m.Role, Weight: weights[m.OpponentID], Tally: m.Tally,
			Whole: m.Battles() >= a.Starts[m.OpponentID], Rematch: a.Rematches[m.OpponentID],
		}
	}
	return results
}

// A Subtotal sums up the results against one group of opponents.
type Subtotal struct {
	Group     string    `json:"group"`
	Role      runs.Role `json:"role,omitempty"`
	Opponents int       `json:"opponents"`
	fitness.Tally
	// Score is the weighted mean of the opponents' scores, as a hill's is.
	Score  float64 `json:"score"`
	Points int     `json:"points"`
}

// Subtotals sums results by role and group. It is nil if no opponent has a group.
func Subtotals(results []OpponentResult) []Subtotal {
	if !slices.ContainsFunc(results, func(r OpponentResult) bool { return r.Group != "" }) {
		return nil
	}
	return sumBy(results, func(r OpponentResult) string { return r.Group })
}

// Totals sums results by role alone.
func Totals(results []OpponentResult) []Subtotal {
	return sumBy(results, func(OpponentResult) string { return "" })
}

func sumBy(results []OpponentResult, groupOf func(OpponentResult) string) []Subtotal {
	groups := map[string][]OpponentResult{}
	for _, result := range results {
		key := string(result.Role) + " " + groupOf(result)
		groups[key] = append(groups[key], result)
	}
	var subtotals []Subtotal
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		members := groups[key]
		sum, weight := Subtotal{Group: groupOf(members[0]), Role: members[0].Role, Opponents: len(members)}, 0.0
		for _, member := range members {
			sum.Wins += member.Wins
			sum.Losses += member.Losses
			sum.Ties += member.Ties
			sum.ByFormula, sum.Earned = sum.ByFormula || member.ByFormula, sum.Earned+member.Earned
			sum.Points += member.Points()
			sum.Score += float64(member.Weight * member.Score())
			weight += member.Weight
		}
		sum.Score /= weight
		subtotals = append(subtotals, sum)
	}
	return subtotals
}
