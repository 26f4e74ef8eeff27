package fitness

import (
	"context"
	"slices"

	"github.com/evolve/evolve/sim"
)

// Losses plays the starts of a pair that [Judge.Rate] would on a hill of one. Beside the matchup it
// gives those that the first warrior loses, in rising order.
func (j Judge) Losses(ctx context.Context, a, b sim.Warrior, sample int) (matchup Matchup, lost []int, err error) {
	matchup.Starts = j.Game.Starts(a, b)
	err = j.play(ctx, []span{j.span(a, b, 0, sample)}, func(_ int, starts []int, results []sim.Result) {
		matchup.Add(results)
		for i, result := range results {
			if result.Outcome == sim.Loss {
				lost = append(lost, starts[i])
			}
		}
	})
	slices.Sort(lost)
	return matchup, lost, err
}
