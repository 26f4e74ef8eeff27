package main

import (
	"context"
	"math"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
)

func lineageCommand() *cli.Command {
	return &cli.Command{
		Name:  "lineage",
		Usage: "Print the champion's lineage as diffs, or as Graphviz",
		Description: `Follows first parents, and names the second parent of each crossover.

Example:
  evolve lineage -last 10
  evolve lineage -dot | dot -Tsvg > lineage.svg`,
		Flags: []cli.Flag{
			dbFlag(), runFlag(),
			idFlag(),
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
	if cmd.IsSet("id") {
		warrior, err := flaggedWarrior(ctx, cmd, store)
		return warrior.ID, err
	}
	run, err := store.Run(ctx, int64(cmd.Int("run")))
	if err == nil && run.ChampionID == 0 {
		err = noChampionYet(run)
	}
	return run.ChampionID, err
}
