package main

import (
	"context"
	"fmt"
	"math"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/terminal"
	"github.com/evolve/evolve/runs"
)

func lineageCommand() *cli.Command {
	return &cli.Command{
		Name:  "lineage",
		Usage: "Print the champion's ancestry as diffs, or as Graphviz",
		Description: `Follows first parents, and names the second parent of each crossover.

Example:
  evolve lineage -last 10
  evolve lineage -dot | dot -Tsvg > lineage.svg`,
		Flags: []cli.Flag{
			dbFlag(), runFlag(),
			numberFlag("id", "warrior `N` in place of the champion", 1, math.MaxInt),
			numberFlag("last", "only the last `N` steps", 1, math.MaxInt),
			switchFlag("dot", "print a Graphviz graph"),
		},
		Action: reading(lineage),
	}
}

func lineage(ctx context.Context, cmd *cli.Command, store *runs.Store) error {
	id, err := chosenWarrior(ctx, cmd, store)
	if err != nil {
		return err
	}
	steps, err := store.Lineage(ctx, id)
	if err != nil {
		return err
	}
	if cmd.IsSet("last") {
		steps = steps[max(len(steps)-cmd.Int("last"), 0):]
	}
	if cmd.Bool("dot") {
		return terminal.Graphviz(stdout, steps)
	}
	return terminal.Lineage(stdout, steps, stdout.isTerminal() && os.Getenv("NO_COLOR") == "")
}

// chosenWarrior is the warrior of -id, or the champion of -run as it stands.
func chosenWarrior(ctx context.Context, cmd *cli.Command, store *runs.Store) (int64, error) {
	runID := int64(cmd.Int("run"))
	if cmd.IsSet("id") {
		warrior, err := store.Warrior(ctx, int64(cmd.Int("id")))
		if err == nil && runID != 0 && runID != warrior.RunID {
			err = fmt.Errorf("warrior %d belongs to run %d, not to run %d", warrior.ID, warrior.RunID, runID)
		}
		return warrior.ID, err
	}
	run, err := store.Run(ctx, runID)
	if err == nil && run.ChampionID == 0 {
		err = fmt.Errorf("run %d has not finished its first generation, so it has no champion", run.ID)
	}
	return run.ChampionID, err
}
