package main

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
)

// A storeAction is the work of a command on the database of -db.
type storeAction func(ctx context.Context, cmd *cli.Command, store *runs.Store) error

// reading makes the action of a command that takes no arguments and only reads.
func reading(action storeAction) cli.ActionFunc {
	return func(ctx context.Context, cmd *cli.Command) error {
		if _, err := arguments(cmd, 0, 0); err != nil {
			return err
		}
		return withStore(ctx, cmd, runs.Read, func(store *runs.Store) error { return action(ctx, cmd, store) })
	}
}

// orHill runs another action where -db is the file of a standing hill.
func orHill(ofRuns cli.ActionFunc, ofHill func(context.Context, *cli.Command, *runs.HillStore) error) cli.ActionFunc {
	return func(ctx context.Context, cmd *cli.Command) error {
		if runs.KindOf(ctx, cmd.String("db")) != runs.HillKind {
			return ofRuns(ctx, cmd)
		} else if _, err := arguments(cmd, 0, 0); err != nil {
			return err
		} else if cmd.IsSet("run") {
			return misuse(cmd, "%s is a standing hill, which has no -run", cmd.String("db"))
		}
		store, err := runs.OpenHill(ctx, cmd.String("db"), runs.Read)
		if err != nil {
			return err
		}
		defer store.Close()
		return ofHill(ctx, cmd, store)
	}
}

// withAnyStore reads -db, whether it holds runs or a standing hill.
func withAnyStore(ctx context.Context, cmd *cli.Command, use func(*runs.Store) error) error {
	return withKind(ctx, cmd, cmp.Or(runs.KindOf(ctx, cmd.String("db")), runs.RunsKind), runs.Read, use)
}

func withStore(ctx context.Context, cmd *cli.Command, mode runs.Mode, use func(*runs.Store) error) error {
	return withKind(ctx, cmd, runs.RunsKind, mode, use)
}

func withKind(ctx context.Context, cmd *cli.Command, kind *runs.Kind, mode runs.Mode, use func(*runs.Store) error) error {
	store, err := kind.Open(ctx, cmd.String("db"), mode)
	if err != nil {
		return err
	}
	defer store.Close()
	return use(store)
}

// flaggedWarrior reads the warrior of -id, which must belong to the run of -run if that is given.
func flaggedWarrior(ctx context.Context, cmd *cli.Command, store *runs.Store) (runs.Warrior, error) {
	runID := int64(cmd.Int("run"))
	warrior, err := store.Warrior(ctx, int64(cmd.Int("id")))
	if err == nil && runID != 0 && runID != warrior.RunID {
		err = fmt.Errorf("warrior %d belongs to run %d, not to run %d", warrior.ID, warrior.RunID, runID)
	}
	return warrior, err
}

func noChampionYet(run runs.Run) error {
	return fmt.Errorf("run %d has not finished its first generation, so it has no champion", run.ID)
}

func runsCommand() *cli.Command {
	return &cli.Command{
		Name:  "runs",
		Usage: "List the runs in a database, or delete one",
		Description: `A run whose process died is listed as killed. One that is going on cannot be deleted.

Example:
  evolve runs
  evolve runs -delete 3`,
		Flags: []cli.Flag{
			dbFlag(), jsonFlag(), numberFlag("delete", "delete run `N` for good, with all its warriors", 1, math.MaxInt),
		},
		Action: func(ctx context.Context, cmd *cli.Command) error {
			if cmd.IsSet("delete") {
				return deleteRun(ctx, cmd)
			}
			return reading(listRuns)(ctx, cmd)
		},
	}
}

func listRuns(ctx context.Context, cmd *cli.Command, store *runs.Store) error {
	summaries, err := store.Summaries(ctx)
	switch {
	case err != nil:
		return err
	case cmd.Bool("json"):
		list := make([]summaryJSON, len(summaries))
		for i, summary := range summaries {
			list[i] = summaryAsJSON(summary)
		}
		return printJSON(list)
	case len(summaries) == 0:
		notice(cmd.String("db") + ": the database holds no runs")
	default:
		terminal.Runs(stdout, summaries)
	}
	return nil
}

func deleteRun(ctx context.Context, cmd *cli.Command) error {
	if _, err := arguments(cmd, 0, 0); err != nil {
		return err
	}
	return withStore(ctx, cmd, runs.Write, func(store *runs.Store) error {
		err := store.Delete(ctx, int64(cmd.Int("delete")))
		if err == nil {
			notice(fmt.Sprintf("deleted run %d", cmd.Int("delete")))
		}
		return err
	})
}

func showCommand() *cli.Command {
	return &cli.Command{
		Name:        "show",
		Usage:       "Sum up a run: its progress, champion, opponents and operators",
		Description: "Example:\n  evolve show -run 2",
		Flags:       []cli.Flag{dbFlag(), runFlag(), allFlag(), jsonFlag()},
		Action:      reading(show),
	}
}

func show(ctx context.Context, cmd *cli.Command, store *runs.Store) error {
	const sparklineWidth = 48
	account, err := report.ReadAccount(ctx, store, int64(cmd.Int("run")), 0, sparklineWidth)
	if err != nil {
		return err
	}
	if cmd.Bool("json") {
		return printJSON(accountAsJSON(account))
	}
	terminal.Show(stdout, account, cmd.Bool("all"))
	return nil
}
