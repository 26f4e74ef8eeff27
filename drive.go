package evolve

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

const defaultDB = "runs.db"

// apply lays the options over a run's rules, and gives its host.
func (o Options) apply(rules *setup.Rules) (loop.Host, error) {
	if len(rules.Config.Search.Require) > 0 && (o.Generator != "" || len(o.Operators) > 0) {
		return nil, errors.New("a run that requires parts takes no generator and no other operators, whose children would lack them")
	}
	if o.Stops != (configs.Stops{}) {
		rules.Config.Search.Stops = o.Stops
	}
	if o.Finish != "" {
		rules.Config.Fitness.Finish = o.Finish
	}
	for _, operator := range o.Operators {
		rules.Operators = append(rules.Operators, operator.bind(rules.Game))
	}
	if o.Host != nil {
		o.Host.Prepare(rules)
		return o.Host, nil
	}
	return programHost{o}, nil
}

func (o Operator) bind(game sim.Game) genome.Operator {
	operator := genome.Operator{Name: o.Name, Weight: o.Weight}
	if o.Mutate == nil {
		return operator // which the search refuses by name
	}
	operator.Apply = func(r *rand.Rand, parent, _ sim.Warrior) sim.Warrior {
		source := o.Mutate(r, game.Print(genome.Program(parent), sim.Header{}))
		child, _, err := game.Assemble(sim.Source{Text: source}, sim.Use{})
		if err == nil {
			child, err = game.Decode(child.Code())
		}
		if err != nil {
			return nil
		}
		return child
	}
	return operator
}

func (o Options) notice(message string) {
	if o.OnNotice != nil {
		o.OnNotice(message)
	}
}

func (o Options) progress(state Progress) {
	if o.OnProgress != nil {
		o.OnProgress(state)
	}
}

func (o Options) cores() int {
	if o.Workers > 0 {
		return o.Workers
	}
	return runtime.GOMAXPROCS(0)
}

// drive takes a run to its end, and records how it stands.
func (o Options) drive(ctx context.Context, host loop.Host, run *loop.Run) (Result, error) {
	result := Result{Run: run.ID(), Seed: *run.Config.Search.Seed, Label: o.Label}
	host.Began(run)
	champion, err := o.searchAndFinish(ctx, host, run)
	if err != nil {
		// A store whose file has gone gives the same error again.
		if stopping := run.SetStatus(ctx, runs.Stopped); !errors.Is(err, stopping) {
			err = errors.Join(err, stopping)
		}
		return result, err
	}
	if err := run.SetStatus(ctx, runs.Finished); err != nil {
		return result, err
	}
	result.Champion, result.Source, result.UnchangedSeed = champion.ID, champion.Readable, champion.SeedName
	result.Rating = rate(champion.Hill, champion.Rating)
	if champion.ValidationRating != nil {
		result.Validation = new(rate(champion.ValidationHill, champion.ValidationRating))
		score := runs.NewScore(runs.Validation, champion.ValidationHill, champion.ValidationRating)
		result.Validation.OpponentsInterval = report.Interval(score.Value, score.OpponentsReach)
	}
	return result, host.Ended(ctx, run, champion)
}

func (o Options) searchAndFinish(ctx context.Context, host loop.Host, run *loop.Run) (report.Champion, error) {
	if err := run.UseGenerator(o.Generator, o.notice); err != nil {
		return report.Champion{}, err
	}
	if err := run.Search(ctx, o.progress); err != nil {
		return report.Champion{}, err
	}
	if err := run.EndGenerator(ctx); err != nil {
		return report.Champion{}, err
	}
	return run.Finish(ctx, host.Scoring)
}

// A programHost runs on this machine, and shows nothing.
type programHost struct{ Options }

func (h programHost) Inputs(rules *setup.Rules) (runs.Inputs, error) { return rules.Inputs(h.notice) }

func (h programHost) Backend(context.Context) (loop.Backend, error) {
	return loop.Backend{Cores: h.cores()}, nil
}

func (programHost) Prepare(*setup.Rules)                                    {}
func (programHost) Began(*loop.Run)                                         {}
func (programHost) Scoring(report.Scoring)                                  {}
func (programHost) Ended(context.Context, *loop.Run, report.Champion) error { return nil }
