package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// A Knob names a constant to tune. A nil Range leaves it all its values.
type Knob struct {
	Name  string
	Range *[2]int
}

// A Tuning is a source with better constants, or unchanged if none were found.
type Tuning struct {
	Change
	Source string
	// Constants are those that were tuned, as they were; Values are theirs now.
	Constants []sim.Constant
	Values    []int
}

// Tune searches for the best values of a warrior's constants: the knobs, or all
// of them. The winner is confirmed on every start against the original.
func (r *Rules) Tune(ctx context.Context, judge fitness.Judge, hill *fitness.Hill, file File, knobs []Knob, report func(Progress)) (Tuning, error) {
	constants, err := r.constants(file.Source, knobs)
	if err != nil {
		return Tuning{}, err
	}
	r.settleSeed()
	codec := newTuner(r.Game, file, constants)
	tuning := Tuning{Source: file.Source.Text, Constants: constants, Values: codec.valuesOf(file.Warrior)}

	var seeds []sim.Warrior
	if codec.allows(tuning.Values) {
		seeds = append(seeds, file.Warrior)
	} else if codec.anchor = codec.firstInRange(); codec.anchor == nil {
		return Tuning{}, file.Source.Errorf(0, 0, "found no values in those ranges with which it assembles")
	}
	// Variants of one warrior are close, so a small sample would sift only luck.
	const firstBattles, founders = 96, 64
	plan := planOf(r.Config, len(hill.Opponents), codec, seeds)
	plan.Sample, plan.Founders = max(plan.Sample, firstBattles/len(hill.Opponents)), min(plan.Founders, founders)
	b := breeder{config: r.Config, judge: judge, search: search.New(plan)}
	b.seat(hill, nil)
	if err := b.tune(ctx, codec, report); err != nil {
		return Tuning{}, err
	}
	winner, err := b.Playoff(ctx)
	if err != nil {
		return Tuning{}, err
	}
	cards, err := judge.Cards(ctx, hill, []fitness.Request{
		{Warrior: file.Warrior, Sample: fitness.EveryStart}, {Warrior: winner.Warrior, Sample: fitness.EveryStart, Known: winner.Card},
	})
	if err != nil {
		return Tuning{}, err
	}
	tuning.Change = Change{Warrior: file.Warrior, Before: cards[0], After: cards[0]}
	if seeds == nil || fitness.Compare(cards[1], cards[0]) < 0 {
		tuning.Warrior, tuning.After, tuning.Values = winner.Warrior, cards[1], codec.valuesOf(winner.Warrior)
		tuning.Source = codec.spell(tuning.Values)
	}
	return tuning, nil
}

// tune searches until a stop is reached, or no new values are left to try.
func (b *breeder) tune(ctx context.Context, codec *tuner, report func(Progress)) error {
	var done counters
	for pacer := newPacer(b.config.Search.Stops, 0, done); !pacer.reached(b.search, done); {
		if err := b.race(ctx); err != nil {
			return err
		}
		generation, err := b.settle(ctx)
		if err != nil {
			return err
		}
		codec.keepOnly(slices.Concat(generation.Population, generation.Hall, generation.Elites))
		done.add(generation)
		if report(pacer.progress(generation, done)); generation.Candidates == 0 {
			break
		}
	}
	return nil
}

// constants finds the knobs in a source, and narrows their ranges.
func (r *Rules) constants(source sim.Source, knobs []Knob) ([]sim.Constant, error) {
	tunable, ok := r.Game.(sim.Tunable)
	if !ok {
		return nil, fmt.Errorf("%s source has no named constants: tune is for Redcode, so give -rules. To improve any warrior, put it in start_from", r.Preset.Name)
	}
	all := tunable.Constants(source)
	if len(all) == 0 {
		return nil, source.Errorf(0, 0, "no constant to tune").WithFix("name the numbers to tune with EQU: step EQU 3364")
	}
	if len(knobs) == 0 {
		return all, nil
	}
	var names []string
	for _, constant := range all {
		names = append(names, constant.Name)
	}
	chosen := map[int]bool{}
	for _, knob := range knobs {
		i := slices.Index(names, knob.Name)
		if i < 0 {
			return nil, source.Errorf(0, 0, "no EQU makes %q a plain number", knob.Name).
				WithFix("did you mean %s? The constants are %s", text.Nearest(knob.Name, names), strings.Join(names, ", "))
		}
		if chosen[i] = true; knob.Range != nil {
			all[i].Min, all[i].Max = knob.Range[0], knob.Range[1]
		}
	}
	var constants []sim.Constant
	for i, constant := range all {
		if chosen[i] {
			constants = append(constants, constant)
		}
	}
	return constants, nil
}
