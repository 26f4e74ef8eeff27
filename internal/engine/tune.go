package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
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
func (r *Rules) Tune(ctx context.Context, backend Backend, hill *fitness.Hill, file File, knobs []Knob, report func(Progress), closing func(Scoring)) (Tuning, error) {
	constants, err := r.constants(file.Source, knobs)
	if err != nil {
		return Tuning{}, err
	}
	r.settleSeed()
	codec := newTuner(r.Game, file, constants)
	tuning := Tuning{Source: file.Source.Text, Constants: constants, Values: valuesOf(codec.anchor)}

	var seeds []sim.Warrior
	if codec.allows(tuning.Values) {
		seeds = append(seeds, codec.anchor)
	} else if codec.anchor = codec.firstInRange(); codec.anchor == nil {
		return Tuning{}, file.Source.Errorf(0, 0, "found no values in those ranges with which it assembles")
	}
	setup := r.setupOf(hill, codec, seeds)
	send, err := dispatch(backend, setup, nil)
	if err != nil {
		return Tuning{}, err
	}
	judge := fitness.Judge{Game: r.Game, Runner: backend}
	evolution, err := r.searchUnstored(ctx, judge, setup, send, report)
	if err != nil {
		return Tuning{}, err
	}
	jobs := []scoringJob{{file.Warrior, hill}, {file.Warrior, hill}}
	f := r.newFinisher(judge, evolution.Price(), evolution.Played(), closing, jobs...)
	winner, err := evolution.Playoff(ctx, send, f.allowance(r.Config.Fitness.Finish, playoffSeconds))
	if err != nil {
		return Tuning{}, err
	}
	jobs[1].warrior = genome.Program(winner.Warrior)
	scores, err := f.score(ctx, f.allowance(r.Config.Fitness.Finish, scoreSeconds), jobs...)
	if err != nil {
		return Tuning{}, err
	}
	tuning.Change = Change{Warrior: file.Warrior, Before: scores[0].Card, After: scores[0].Card}
	if seeds == nil || fitness.Compare(scores[1].Card, scores[0].Card) < 0 {
		tuning.Warrior, tuning.After, tuning.Values = jobs[1].warrior, scores[1].Card, valuesOf(winner.Warrior)
		tuning.Source = codec.spell(tuning.Values)
	}
	return tuning, nil
}

// searchUnstored searches until a stop is reached, or no new children are left to try.
func (r *Rules) searchUnstored(ctx context.Context, judge fitness.Judge, setup search.Setup, send search.Dispatch, report func(Progress)) (*search.Evolution, error) {
	evolution, err := search.Begin(setup)
	if err != nil {
		return nil, err
	}
	var done counters
	for pacer := newPacer(r.Config.Search.Stops, evolution, done); ; {
		if reached, err := pacer.reached(ctx, judge, setup.Hill, evolution, done); reached || err != nil {
			return evolution, err
		}
		generation, err := evolution.Step(ctx, send)
		if err != nil {
			return nil, err
		}
		done.add(generation)
		if report(pacer.progress(evolution, done)); generation.Candidates == 0 {
			return evolution, nil
		}
	}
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
				WithFix("%s The constants are %s", text.DidYouMean(knob.Name, names), strings.Join(names, ", "))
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
