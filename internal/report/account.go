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
	// Hill is the hill as it stands.
	Hill *fitness.Hill

	// Subject is the warrior, Source its code, and File that with the header of an export.
	Subject      runs.Warrior
	Program      sim.Warrior
	Source, File string
	Matchups     []runs.Matchup
	// Starts counts those of the subject with each opponent, and Rematches are a champion's. Both go by the opponent's id.
	Starts    map[int64]int
	Rematches map[int64]fitness.Tally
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
	if a.Subject.ID == a.ChampionID {
		if a.Rematches, err = store.Rematches(ctx, a.ID); err != nil {
			return a, err
		}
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
	if a.Hill, err = rules.Hill(a.Opponents, runs.OnHill, runs.Champion); err != nil {
		return a, err
	}
	a.Starts = map[int64]int{}
	for _, opponent := range a.Opponents {
		warrior, err := a.Game.Decode(opponent.Code)
		if err != nil {
			return a, fmt.Errorf("%s: %w", opponent.Name, err)
		}
		a.Starts[opponent.ID] = a.Game.Starts(a.Program, warrior)
	}
	simple := rules.Simplify(a.Program)
	if a.Source, err = rules.Readable(inputs, a.Subject, simple, sim.Header{}); err != nil {
		return a, err
	}
	header, err := Header(ctx, store, rules, inputs, a.Run, a.Subject, "unchanged")
	if err == nil {
		a.File, err = rules.Readable(inputs, a.Subject, simple, header)
	}
	return a, err
}
