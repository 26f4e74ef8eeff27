package hill

import (
	"context"
	"fmt"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim/melee"
)

// A Plan is a hill that has yet to be made.
type Plan struct {
	Rules *setup.Rules
	// Size counts its places, and Sample the starts that a pair plays, or is 0 for all.
	Size, Sample int
	Founders     []setup.File
}

// New makes a hill's file. Its founders play a round robin, and the last is pushed off until
// they fit, so their order does not matter. Duplicates are passed over with a notice.
func New(ctx context.Context, path string, plan Plan, cores int, notice setup.Notice) (Outcome, error) {
	if err := plan.check(); err != nil {
		return Outcome{}, err
	}
	if err := runs.CheckNewHill(ctx, path); err != nil {
		return Outcome{}, err
	}
	rules, err := plan.Rules.ForHill(plan.Size, plan.Sample)
	if err != nil {
		return Outcome{}, err
	}
	t := newTable(runs.Hill{HillRules: rules}, plan.Rules.Config.Fitness.Objective)
	for _, file := range plan.Founders {
		if _, err := t.enter(file); err != nil {
			notice(err.Error())
		}
	}
	if err := t.playNewPairs(ctx, plan.Rules.Judge(cores), notice); err != nil {
		return Outcome{}, err
	}
	t.pushOff(0)

	store, err := runs.OpenHill(ctx, path, runs.Create)
	if err != nil {
		return Outcome{}, err
	}
	defer store.Close()
	return t.outcome(), store.Found(ctx, rules, t.change())
}

func (p Plan) check() error {
	switch players, objective := melee.Players(p.Rules.Game), p.Rules.Config.Fitness.Objective; {
	case players > 2:
		return fmt.Errorf("these rules seat %d warriors in a battle, and a standing hill plays only pairs: "+
			"a melee's result cannot be kept once one of its warriors leaves. For pairs, add -set machine.players=2", players)
	case objective.Ranked():
		return fmt.Errorf("a standing hill ranks by %q or %q, not by %q: its own weakest are pushed off already",
			fitness.Score, fitness.Points, objective)
	case len(p.Founders) > MaxSize:
		return fmt.Errorf("%s warriors are over the limit of %s that a hill can begin with: submit the rest",
			text.Count(len(p.Founders)), text.Count(MaxSize))
	}
	return nil
}
