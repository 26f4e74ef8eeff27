package loop

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
)

// A Pick is a warrior that was chosen for being good, and unlike those chosen before it.
type Pick struct {
	runs.Warrior
	// Sampled is its objective score on the battles of the choice.
	Sampled float64
	// Difference is from the nearest earlier pick, in points of score: see [difference].
	Difference float64
}

// A candidate has its score against each opponent, on two separate samples.
type candidate struct {
	Pick
	request fitness.Request
	halves  [2][]float64
}

// PickVaried chooses up to so many of a run's stored warriors, of which the first is its champion.
// Stored scores flatter and rest on different battles, so all play the same new sample. That
// takes about eight seconds of one core, or less after a short search.
func PickVaried(
	ctx context.Context, rules *setup.Rules, judge fitness.Judge, hill *fitness.Hill, stored []runs.Warrior, count int, searched int64,
) ([]Pick, error) {
	const seconds, fewestFinalists = 4, 24 // the work of each of the two stages
	if count == 1 {
		return []Pick{{Warrior: stored[0], Sampled: stored[0].Score}}, nil
	}
	hill = evenShare(hill)
	candidates := make([]*candidate, len(stored))
	for i, warrior := range stored {
		program, err := rules.Game.Decode(warrior.Code)
		if err != nil {
			return nil, err
		}
		candidates[i] = &candidate{Pick: Pick{Warrior: warrior}, request: fitness.Request{Warrior: program}}
	}
	probe, err := judge.Rate(ctx, hill, []fitness.Request{{Warrior: candidates[0].request.Warrior, Sample: 1}})
	if err != nil {
		return nil, err
	}
	work := int64(0)
	for _, matchup := range probe[0].Matchups {
		work += max(matchup.Work, 1)
	}
	seats := int64(len(hill.Opponents))
	rounds := int(min(seconds*rules.Preset.WorkPerSecond()/work, searched/2/seats))

	// The first stage drops those that could hardly be chosen, and the second chooses.
	for _, keep := range []int{max(fewestFinalists, 2*count), count} {
		if err := measure(ctx, judge, hill, candidates, max(rounds/len(candidates)/2, 1)); err != nil {
			return nil, err
		}
		candidates = choose(candidates, keep)
	}
	picks := make([]Pick, len(candidates))
	for i, c := range candidates {
		picks[i] = c.Pick
	}
	return picks, nil
}

// evenShare is an even share of the opponents that count, which is enough to tell strategies apart.
func evenShare(hill *fitness.Hill) *fitness.Hill {
	const most = 128
	counting := slices.DeleteFunc(slices.Clone(hill.Opponents), func(o fitness.Opponent) bool {
		return hill.Objective.Ranked() && o.RankWeight == 0
	})
	share := make([]fitness.Opponent, min(len(counting), most))
	for i := range share {
		share[i] = counting[i*len(counting)/len(share)]
	}
	return fitness.NewHill(share, hill.Objective)
}

// measure has the candidates play so many more starts against each opponent, twice.
func measure(ctx context.Context, judge fitness.Judge, hill *fitness.Hill, candidates []*candidate, starts int) error {
	for half := range 2 {
		requests := make([]fitness.Request, len(candidates))
		for i, c := range candidates {
			c.request.Sample += starts
			requests[i] = c.request
		}
		ratings, err := judge.Rate(ctx, hill, requests)
		if err != nil {
			return err
		}
		for i, c := range candidates {
			c.halves[half] = scoresSince(c.request.Known, ratings[i])
			c.request.Known, c.Sampled = ratings[i], ratings[i].ObjectiveScore
		}
	}
	return nil
}

// scoresSince gives each matchup's score on the battles that an earlier rating lacked. Where every
// start has been played there is no chance left in it, and so it gives the whole score.
func scoresSince(earlier, rating *fitness.Rating) []float64 {
	scores := make([]float64, len(rating.Matchups))
	for i, now := range rating.Matchups {
		if scores[i] = now.Score(); earlier != nil && now.Battles() < now.Starts {
			before := earlier.Matchups[i]
			all, old := float64(now.Battles()), float64(before.Battles())
			scores[i] = (float64(all*now.Score()) - float64(old*before.Score())) / (all - old)
		}
	}
	return scores
}

// choose keeps the first candidate. Each next one has the highest sum of its score and its
// difference from the nearest that was chosen. One with the very same results is passed over.
func choose(candidates []*candidate, count int) []*candidate {
	chosen, left := candidates[:1:1], slices.Clone(candidates[1:])
	for _, c := range left {
		c.Difference = math.Inf(1)
	}
	for len(chosen) < count {
		latest := chosen[len(chosen)-1]
		left = slices.DeleteFunc(left, func(c *candidate) bool {
			return c.Sampled == latest.Sampled && slices.Equal(c.halves[0], latest.halves[0]) && slices.Equal(c.halves[1], latest.halves[1])
		})
		if len(left) == 0 {
			break
		}
		for _, c := range left {
			c.Difference = min(c.Difference, difference(c.halves, latest.halves))
		}
		chosen = append(chosen, slices.MaxFunc(left, func(a, b *candidate) int {
			return cmp.Compare(a.Sampled+a.Difference, b.Sampled+b.Difference)
		}))
	}
	return chosen
}

// difference is the standard deviation, over the opponents, of the gap between two warriors' scores.
// So being worse against all alike is no difference. Chance would add to the variance of one
// sample, but not to the covariance of two.
func difference(a, b [2][]float64) float64 {
	if len(a[0]) < 2 {
		return 0
	}
	var gaps [2][]float64
	for half := range gaps {
		gaps[half] = floats.SubTo(make([]float64, len(a[half])), a[half], b[half])
	}
	return math.Sqrt(max(stat.Covariance(gaps[0], gaps[1], nil), 0))
}
