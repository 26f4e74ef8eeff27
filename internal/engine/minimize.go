package engine

import (
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A Change is a warrior's exact result before and after it was worked on.
type Change struct {
	Warrior       sim.Warrior // as it is after
	Before, After *fitness.Card
	Steps         int // how many lines were removed
}

// Minimize removes the lines whose removal costs nothing. Removals are raced on
// a sample and confirmed once on every start; if the sample misled, it falls back
// on fewer of them. The result is never worse than the warrior given.
func (r *Rules) Minimize(
	ctx context.Context, judge fitness.Judge, hill *fitness.Hill, warrior sim.Warrior,
) (Change, error) {
	const trialBattles = 8000
	sample := max(trialBattles/len(hill.Opponents), 2)
	requests := []fitness.Request{{Warrior: warrior, Sample: sample}, {Warrior: warrior, Sample: fitness.EveryStart}}
	cards, err := judge.Cards(ctx, hill, requests)
	if err != nil {
		return Change{}, err
	}
	change := Change{Warrior: warrior, Before: cards[1], After: cards[1]}
	steps, err := r.shorten(ctx, judge, hill, warrior, cards[0])
	for kept := len(steps); kept > 0 && err == nil; kept /= 2 {
		cards, err = judge.Cards(ctx, hill, []fitness.Request{{Warrior: steps[kept-1], Sample: fitness.EveryStart}})
		if err == nil && costsNothing(cards[0], change.Before) {
			change.Warrior, change.After, change.Steps = steps[kept-1], cards[0], kept
			break
		}
	}
	return change, err
}

// costsNothing holds the score too, where the objective is points.
func costsNothing(after, before *fitness.Card) bool {
	return after.Rank >= before.Rank && after.Score >= before.Score
}

// shorten removes one line after another for as long as the sample sees no loss,
// and gives the warrior after each removal.
func (r *Rules) shorten(
	ctx context.Context, judge fitness.Judge, hill *fitness.Hill, warrior sim.Warrior, card *fitness.Card,
) ([]sim.Warrior, error) {
	codec := r.Preset.Codec(r.Game, genome.Lore{})
	heat := fitness.Heat{Hill: hill, Pace: hill.Pace(nil, r.Config.Fitness.Opening, 2), KeepTwins: true}
	var steps []sim.Warrior
	for {
		heat.Entries = nil
		for _, shorter := range codec.Removals(warrior) {
			heat.Entries = append(heat.Entries, fitness.Entry{
				Warrior: shorter, Sample: card.Sample, Guide: card, Parent: warrior, Bar: card.Fitness,
			})
		}
		verdicts, err := judge.Runner.Race(ctx, heat)
		if err != nil {
			return nil, err
		}
		free := slices.IndexFunc(verdicts, func(v fitness.Verdict) bool {
			return v.Card != nil && costsNothing(v.Card, card)
		})
		if free < 0 {
			return steps, nil
		}
		warrior, card = heat.Entries[free].Warrior, verdicts[free].Card
		steps = append(steps, warrior)
	}
}
