package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/run/generator"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
)

// A Rerun repeats a stored run in another store, and compares each generation with the original.
type Rerun struct {
	// From holds the run, and is only read. Into gets the repeat.
	From, Into *runs.Store
	RunID      int64
	// Last is the last generation to repeat, if the run has so many.
	Last       int
	Backend    Backend
	OnProgress func(report.Progress)
	OnScoring  func(report.Scoring)
}

// A repeat is a rerun in progress.
type repeat struct {
	Rerun
	original runs.Summary
	run      *Run
	result   report.Rerun
	// hillChange is the first generation on another hill, and serial that of the last warrior compared.
	hillChange int
	serial     int64
}

// Do goes on until the first difference. A run that matches to its end has its closing step repeated too.
func (r Rerun) Do(ctx context.Context) (_ report.Rerun, err error) {
	p := &repeat{Rerun: r, hillChange: math.MaxInt}
	if p.original, err = r.From.Summary(ctx, r.RunID); err != nil {
		return p.result, err
	} else if p.original.Generation < 0 {
		return p.result, fmt.Errorf("run %d has not finished its first generation, so it has no history to repeat", p.original.ID)
	}
	p.result = report.Rerun{
		Run: p.original.ID, Version: p.original.Version, RerunVersion: version(), Caveats: []string{},
		Generations: p.original.Generation + 1, Asked: min(p.original.Generation, r.Last) + 1,
	}
	if err := p.start(ctx); err != nil {
		return p.result, err
	}
	defer p.run.Close()
	pacer := newPacer(configs.Stops{Generations: new(p.result.Asked - 1)}, p.run.evolution, p.run.counters)
	breeding, stopBreeding := context.WithCancel(ctx)
	defer stopBreeding()
	for ; p.result.Same < p.result.Asked; p.result.Same++ {
		r.OnProgress(pacer.progress(p.run.evolution, p.run.counters))
		if p.result.Difference, err = p.step(breeding); err != nil || p.result.Difference != "" {
			return p.result, err
		}
	}
	stopBreeding()
	r.OnProgress(pacer.progress(p.run.evolution, p.run.counters))
	if p.result.Matched = true; p.original.Closed && p.result.Same == p.result.Generations {
		err = p.finish(ctx)
	}
	return p.result, err
}

func (p *repeat) caveat(format string, args ...any) {
	p.result.Caveats = append(p.result.Caveats, fmt.Sprintf(format, args...))
}

// start stores a new run with the inputs that the original began with.
func (p *repeat) start(ctx context.Context) error {
	rules, inputs, err := setup.StoredRules(ctx, p.From, p.original.Run)
	if err != nil {
		return err
	}
	inputs.Seeds = slices.DeleteFunc(inputs.Seeds, func(e runs.Entrant) bool { return e.Role == runs.Sparring })
	inputs.Opponents = slices.DeleteFunc(inputs.Opponents, func(e runs.Entrant) bool { return e.Joined > 0 })
	for i := range inputs.Opponents {
		inputs.Opponents[i].Retired = false
	}
	if err := p.readInterventions(ctx); err != nil {
		return err
	}
	if !rules.Config.Storage.KeepExtinct {
		p.caveat("the run dropped its extinct warriors, so only those that it kept are compared")
	}
	answered, err := p.From.Answered(ctx, p.original.ID)
	if err != nil {
		return err
	} else if len(answered) > 0 {
		p.caveat("its generator was not run again: the stored answers took its place")
		rules.Config.Storage.KeepExtinct = true // an answer may name a parent that has died
	}
	p.run, err = Start(ctx, p.Into, rules, inputs, p.original.Label, p.Backend)
	return err
}

func (p *repeat) readInterventions(ctx context.Context) error {
	if p.original.Version != version() {
		p.caveat("the run was started by %s, and this is %s: another version may breed other warriors",
			cmp.Or(p.original.Version, "an earlier release"), version())
	}
	interventions, err := p.From.Interventions(ctx, p.original.ID)
	for _, i := range interventions {
		switch i.Kind {
		case runs.OtherVersion:
			p.caveat("it was resumed by version %s in generation %d", i.Name, i.Generation)
		case runs.OwnOperator:
			p.caveat("from generation %d it had a Go program's operator %q, which is not stored", i.Generation, i.Name)
		case runs.OtherHill:
			p.hillChange = i.Generation
			p.caveat("resume -hill replaced the config and the weights that it began with, so even the generations before %d may differ",
				i.Generation)
		}
	}
	return err
}

// step breeds a generation, and says how it differs from the original's.
func (p *repeat) step(ctx context.Context) (difference string, err error) {
	generation := p.run.evolution.Next()
	if generation == p.hillChange {
		return "there the run went on against another hill, which a rerun cannot follow", nil
	}
	if err := p.proposeAgain(ctx, generation); err != nil {
		return "", err
	}
	record, err := p.run.breedAndStore(ctx)
	if err != nil {
		return "", err
	}
	was, errWas := p.From.Outline(ctx, p.original.ID, generation)
	is, err := p.Into.Outline(ctx, p.run.ID(), generation)
	if err = cmp.Or(errWas, err); err != nil || was != is {
		return differenceOf(was, is), err
	}
	return p.compareBorn(ctx, record.Born)
}

func differenceOf(was, is runs.Outline) string {
	for _, field := range []struct {
		name    string
		was, is any
	}{
		{"candidates", was.Candidates, is.Candidates}, {"battles", was.Battles, is.Battles}, {"best", was.Best, is.Best},
		{"mean", was.Mean, is.Mean}, {"stddev", was.StdDev, is.StdDev}, {"diversity", was.Diversity, is.Diversity},
	} {
		if field.was != field.is {
			return fmt.Sprintf("its %s: %v in the run, and %v in the rerun", field.name, field.was, field.is)
		}
	}
	return "another warrior leads"
}

// compareBorn looks among the newborn for each warrior that the original kept of them.
func (p *repeat) compareBorn(ctx context.Context, born []runs.Birth) (difference string, err error) {
	if len(born) == 0 {
		return "", nil
	}
	codes, last := map[int64]string{}, born[len(born)-1].Serial
	for _, child := range born {
		codes[child.Serial] = child.Code
	}
	kept, err := p.From.WarriorsBetween(ctx, p.original.ID, p.serial, last)
	for _, warrior := range kept {
		if codes[warrior.Serial] != warrior.Code {
			return fmt.Sprintf("warrior %d was not bred again", warrior.ID), nil
		}
		p.result.Warriors++
	}
	p.serial = last
	return "", err
}

// proposeAgain gives the search the children that a generator gave the original.
func (p *repeat) proposeAgain(ctx context.Context, generation int) error {
	exchange, err := p.From.Exchange(ctx, p.original.ID, generation)
	if exchange == nil || err != nil {
		return err
	}
	var answer struct{ Children []generator.Child }
	if err := json.Unmarshal([]byte(exchange.Answer), &answer); err != nil {
		return fmt.Errorf("the generator's answer for generation %d: %w", generation, err)
	}
	for _, child := range answer.Children {
		for i, id := range child.Parents {
			child.Parents[i] = p.ownID(ctx, id, generation)
		}
		if proposal, err := p.run.proposal(ctx, child, "a child"); err == nil { // the original passed over the same ones
			p.run.evolution.Propose(proposal)
		}
	}
	return ctx.Err()
}

// ownID is the repeat's id for a warrior that the original had before a generation, and otherwise 0.
func (p *repeat) ownID(ctx context.Context, id json.Number, generation int) json.Number {
	number, _ := id.Float64()
	was, err := p.From.Warrior(ctx, int64(number))
	if err != nil || float64(was.ID) != number || was.RunID != p.original.ID || was.Generation >= generation {
		return "0"
	}
	is, _ := p.Into.WarriorBySerial(ctx, p.run.ID(), was.Serial) // its id is 0 if it is missing
	return json.Number(fmt.Sprint(is.ID))
}

func (p *repeat) finish(ctx context.Context) error {
	champion, err := p.run.Finish(ctx, p.OnScoring)
	if err != nil {
		return err
	}
	was := p.original.Champion
	same := champion.Code == was.Code && (champion.Battles != was.Battles || champion.Score == was.Score)
	if p.result.SameChampion = &same; !same || champion.Battles != was.Battles {
		p.caveat("the run's champion scores %.1f in %d battles, and the rerun's %.1f in %d: export -finish changes a closing step, "+
			"and is not stored", was.Score, was.Battles, champion.Score, champion.Battles)
	}
	return nil
}
