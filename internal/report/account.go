package report

import (
	"context"
	"fmt"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// An Account is what every view tells of a stored run and one of its warriors.
// Before the run's first generation it holds only the summary.
type Account struct {
	runs.Summary
	History   []runs.Point
	Operators []runs.Operator
	Game      sim.Game
	Objective fitness.Objective
	Opponents []runs.Entrant

	// Subject is the warrior, and Source its code as it would be exported.
	Subject  runs.Warrior
	Program  sim.Warrior
	Source   string
	Matchups []runs.Matchup
}

// ReadAccount reads a run, or the newest for id 0, with about so many points of
// its history. Its subject is that warrior, or the champion for id 0.
func ReadAccount(ctx context.Context, store *runs.Store, runID, warriorID int64, points int) (a Account, err error) {
	if a.Summary, err = store.Summary(ctx, runID); err != nil || a.ChampionID == 0 {
		return a, err
	}
	if a.Subject = a.Champion; warriorID != 0 {
		if a.Subject, err = store.Warrior(ctx, warriorID); err != nil {
			return a, err
		}
		if a.Subject.RunID != a.ID {
			return a, fmt.Errorf("warrior %d belongs to run %d, not to run %d", warriorID, a.Subject.RunID, a.ID)
		}
	}
	if a.Matchups, err = store.Matchups(ctx, a.Subject.ID); err != nil {
		return a, err
	}
	if a.History, err = store.History(ctx, a.ID, points); err != nil {
		return a, err
	}
	if a.Operators, err = store.Operators(ctx, a.ID); err != nil {
		return a, err
	}
	rules, inputs, err := setup.StoredRules(ctx, store, a.Run)
	if err != nil {
		return a, err
	}
	a.Game, a.Objective, a.Opponents = rules.Game, rules.Config.Fitness.Objective, inputs.Opponents
	if a.Program, err = a.Game.Decode(a.Subject.Code); err != nil {
		return a, fmt.Errorf("warrior %d: %w", a.Subject.ID, err)
	}
	a.Source, err = rules.Readable(inputs, a.Subject, rules.Simplify(a.Program), sim.Header{})
	return a, err
}
