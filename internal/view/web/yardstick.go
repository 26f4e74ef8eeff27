package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A yardstick shows progress on a moving hill, where the stored scores cannot: it
// plays the leaders of past generations against the hill as it is now.
type yardstick struct {
	Chart chart
	// Opponents counts those played, Of those on the hill, and Battles the fewest behind a point.
	Opponents, Of, Battles int
	// First and Last are the scores at its ends.
	First, Last float64
	// Sampling says that a later page may rest on more battles.
	Sampling bool
}

func measureYardstick(
	ctx context.Context, store *runs.Store, account report.Account, sampler *sampler,
) (y yardstick, err error) {
	const points, mostOpponents, startsEach = 16, 16, 48
	leaders, err := store.PastChampions(ctx, account.ID, account.Generation, points)
	if len(leaders) == 0 {
		return y, err
	}
	leaders[len(leaders)-1].Warrior = account.Champion // the closing step may have chosen another

	hill := slices.DeleteFunc(slices.Clone(account.Opponents), isOffHill)
	y.Opponents, y.Of = min(len(hill), mostOpponents), len(hill)
	opponents, programs := make([]runs.Entrant, y.Opponents), make([]sim.Warrior, y.Opponents)
	for i := range opponents {
		opponents[i] = hill[i*len(hill)/y.Opponents]
		if programs[i], err = account.Game.Decode(opponents[i].Code); err != nil {
			return y, fmt.Errorf("%s: %w", opponents[i].Name, err)
		}
	}
	var pairs []pair
	for _, leader := range leaders {
		program, err := account.Game.Decode(leader.Code)
		if err != nil {
			return y, fmt.Errorf("warrior %d: %w", leader.ID, err)
		}
		for i, opponent := range opponents {
			pairs = append(pairs, pair{key: pairKey{account.ID, leader.ID, opponent.ID}, a: program, b: programs[i]})
		}
	}
	y.Sampling = sampler.fill(ctx, account.Game, pairs, startsEach)

	var readings []runs.Reading
	for i, leader := range leaders {
		score, battles := weighScores(pairs[i*y.Opponents:][:y.Opponents], opponents)
		if battles == 0 {
			continue
		}
		readings = append(readings, runs.Reading{Generation: leader.At, Score: score})
		if len(readings) == 1 {
			y.First, y.Battles = score, battles
		}
		y.Last, y.Battles = score, min(y.Battles, battles)
	}
	if readings != nil {
		y.Chart = yardstickChart(readings, account.Generation, melee.TopScore(account.Game))
	}
	return y, ctx.Err()
}

// weighScores gives a warrior's score over its pairs. It counts no battles until
// each opponent has been met, so that every score is against the same ones.
func weighScores(pairs []pair, opponents []runs.Entrant) (score float64, battles int) {
	weights := 0.0
	for i, pair := range pairs {
		tally := pair.sampled
		if tally.Battles() == 0 {
			return 0, 0
		}
		score += opponents[i].Weight * tally.Score()
		weights += opponents[i].Weight
		battles += tally.Battles()
	}
	if weights == 0 {
		return 0, 0
	}
	return score / weights, battles
}

func isOffHill(opponent runs.Entrant) bool {
	return opponent.Retired || opponent.Role == runs.Validation
}
