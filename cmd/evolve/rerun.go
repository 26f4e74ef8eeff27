package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
)

func rerunCommand() *cli.Command {
	return &cli.Command{
		Name:  "rerun",
		Usage: "Repeat a run from the database alone, and say whether its history matched",
		Description: `It takes as much work as the run did, and changes nothing in the database. It
stops at the first generation that differs, and then its exit status is 1.

Example:
  evolve rerun -run 3
  evolve rerun -run 3 -generations 10`,
		Flags: []cli.Flag{
			dbFlag(), runFlag(), numberFlag("generations", "repeat it only up to generation `N`", 0, math.MaxInt32),
			jsonFlag(), workersFlag(),
		},
		Action: reading(rerun),
	}
}

func rerun(ctx context.Context, cmd *cli.Command, store *runs.Store) error {
	folder, err := os.MkdirTemp("", "evolve-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	scratch, err := runs.Open(ctx, filepath.Join(folder, "rerun.db"), runs.Create)
	if err != nil {
		return err
	}
	defer scratch.Close()

	progress := terminal.NewProgress(os.Stderr, fitness.Score)
	plan := loop.Rerun{
		From: store, Into: scratch, RunID: int64(cmd.Int("run")), Last: math.MaxInt32,
		Backend: loop.Backend{Cores: workers(cmd)}, OnProgress: progress.Update, OnScoring: progress.Scoring,
	}
	if cmd.IsSet("generations") {
		plan.Last = cmd.Int("generations")
	}
	result, err := plan.Do(ctx)
	progress.Close()
	switch {
	case err != nil:
		return err
	case cmd.Bool("json"):
		err = printJSON(result)
	default:
		terminal.Rerun(stdout, result)
	}
	if err == nil && !result.Matched {
		err = fmt.Errorf("run %d was not repeated whole", result.Run)
	}
	return err
}
