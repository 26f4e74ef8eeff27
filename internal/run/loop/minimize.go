package loop

import (
	"context"
	"math"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/sim"
)

// A Change is a warrior's exact result before and after it was worked on.
type Change struct {
	Warrior       sim.Warrior // as it is after
	Before, After *fitness.Rating
	Steps         int // how many lines were removed
}

// Minimize removes the lines whose removal costs nothing. Removals are raced on
// a sample and confirmed once on every start; if the sample misled, it falls back
// on fewer of them. The result is never worse than the warrior given.
func Minimize(
	ctx context.Context, r *setup.Rules, judge fitness.Judge, hill *fitness.Hill, warrior sim.Warrior,
) (Change, error) {
	ratings, err := judge.Rate(ctx, hill, []fitness.Request{{Warrior: warrior, Sample: fitness.EveryStart}})
	if err != nil {
		return Change{}, err
	}
	change := Change{Warrior: warrior, Before: ratings[0], After: ratings[0]}
	steps, err := shorten(ctx, r, judge.Runner, hill, warrior)
	for kept := len(steps); kept > 0 && err == nil; kept /= 2 {
		ratings, err = judge.Rate(ctx, hill, []fitness.Request{{Warrior: steps[kept-1], Sample: fitness.EveryStart}})
		if err == nil && costsNothing(ratings[0], change.Before) {
			change.Warrior, change.After, change.Steps = steps[kept-1], ratings[0], kept
			break
		}
	}
	return change, err
}

// costsNothing holds the score too, where the objective is points.
func costsNothing(after, before *fitness.Rating) bool {
	return after.Rank >= before.Rank && after.Score >= before.Score
}

// shorten removes one line after another for as long as a sample sees no loss,
// and gives the warrior after each removal.
func shorten(
	ctx context.Context, r *setup.Rules, runner fitness.Runner, hill *fitness.Hill, warrior sim.Warrior,
) (steps []sim.Warrior, err error) {
	const trialBattles, opening, caution = 8000, 64, 2
	codec, list := r.Preset.Codec(r.Game, genome.Examples{}), fitness.NewList(r.Game, hill)
	evidence, err := list.Examine(ctx, runner, list.Sample(0, max(trialBattles, 2*len(hill.Opponents))), warrior)
	if err != nil {
		return nil, err
	}
	for known := evidence[0]; ; {
		terms := fitness.Terms{
			Bar: known.Rating.Fitness, Opening: opening, Caution: caution, TwinAt: math.MaxInt32,
		}
		baseline, removals := list.NewBaseline(known, warrior), codec.Removals(warrior)
		races := make([]*fitness.Race, len(removals))
		for i, shorter := range removals {
			races[i] = new(fitness.Race)
			races[i].Begin(baseline, shorter, terms)
		}
		if err := list.Finish(ctx, runner, races); err != nil {
			return nil, err
		}
		free := slices.IndexFunc(races, func(race *fitness.Race) bool {
			fate, _ := race.Fate()
			return fate == fitness.Finished && costsNothing(&race.Evidence().Rating, &known.Rating)
		})
		if free < 0 {
			return steps, nil
		}
		warrior, known = removals[free], races[free].Evidence()
		steps = append(steps, warrior)
	}
}
