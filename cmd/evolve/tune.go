package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/internal/plumbing/atomicfile"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
)

const tunedFolder = "tuned"

func tuneCommand() *cli.Command {
	equ := &cli.StringSliceFlag{
		Name: "equ", Local: true,
		Usage: "tune only these constants: `NAME` or NAME=MIN..MAX, with commas between (default: all)",
	}
	top := numberFlag("top", "write the best `N` to the folder of -o (default: "+tunedFolder+")", 1, 100)
	return &cli.Command{
		Name:      "tune",
		Usage:     "Optimise the constants of a Redcode warrior",
		ArgsUsage: "FILE",
		Description: `Prints FILE with only the numbers of its EQUs changed. The scores before and
after go to standard error. Ctrl-C writes the best so far.

A range may have a stride, use CORESIZE, and be followed by more for the same name.
Values that fail one of the file's ;assert lines are never tried.

Example:
  evolve tune -rules 94nop -equ step=1..4000,gap -time 5m -o tuned.red mine.red
  evolve tune -equ "step=4..400 by 4,CORESIZE-99..CORESIZE-1" -top 5 mine.red`,
		Flags: slices.Concat(
			[]cli.Flag{rulesFlag(), configFlag(), hillFlag(), equ, top, outputFlag("write to `FILE`"), seedFlag()},
			stopFlags(), []cli.Flag{finishFlag(), workersFlag()}),
		Action: tune,
	}
}

func tune(ctx context.Context, cmd *cli.Command) error {
	ranges, err := improve.ParseRanges(cmd.StringSlice("equ"))
	if err != nil {
		return misuse(cmd, "-equ %v", err)
	}
	rules, files, err := loadOne(cmd, sim.Use{})
	if err != nil {
		return err
	}
	tuner, err := improve.NewTuner(rules.Game, files[0].Source, ranges)
	if err != nil {
		return err
	}
	hill, err := rules.LoadHill(notice)
	if err != nil {
		return err
	}
	folder := cmp.Or(cmd.String("o"), tunedFolder)
	if cmd.IsSet("top") {
		if err := atomicfile.CheckFolder(folder); err != nil {
			return err
		}
	}
	ranker, endProgress := rankerOf(cmd, rules)
	hill, err = rules.RankForObjective(ctx, ranker, hill)
	endProgress()
	if err != nil {
		return err
	}
	applyFinish(cmd, rules)
	rules.Config.BreedFromOneSeed()
	progress := terminal.NewProgress(os.Stderr, hill.Objective)
	wanted := max(cmd.Int("top"), 1)
	tuning, err := loop.Tune(ctx, rules, workers(cmd), hill, tuner, wanted, progress.Update, progress.Scoring)
	progress.Close()
	if err != nil {
		return err
	}
	describeTuning(ctx, tuner, hill, tuning, *rules.Config.Search.Seed)
	if !cmd.IsSet("top") {
		return emit(cmd, tuner.Source(tuning.Best[0].Design))
	}
	if found := len(tuning.Best); found < cmd.Int("top") {
		notice(fmt.Sprintf("writing only %d: no more did better than the file", found))
	}
	return writeTuned(folder, filepath.Base(files[0].Path), tuner, tuning.Best)
}

func describeTuning(ctx context.Context, tuner *improve.Tuner, hill *fitness.Hill, tuning loop.Tuning, seed int64) {
	if ctx.Err() != nil {
		notice("Stopped. This is the best so far.")
	}
	for _, change := range tuner.Changes(tuning.Best[0].Design) {
		notice(change)
	}
	if tuning.Before == nil {
		notice("No generation finished, so nothing was tuned: give it more time.")
		return
	}
	before, after := tuning.Before, tuning.Best[0].Rating
	notice(fmt.Sprintf("%s (seed %d)%s", beforeAndAfter(hill, before, after), seed, placeChange(hill, before, after)))
}

// writeTuned prints the files' paths. Their scores and values go to standard error.
func writeTuned(folder, name string, tuner *improve.Tuner, best []loop.Tuned) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for i, tuned := range best {
		path := filepath.Join(folder, fmt.Sprintf("%02d-%s", i+1, name))
		if err := writeFile(path, []byte(tuner.Source(tuned.Design))); err != nil {
			return err
		}
		if tuned.Rating != nil {
			changes := cmp.Or(strings.Join(tuner.Changes(tuned.Design), "; "), "unchanged")
			notice(fmt.Sprintf("%02d: score %.2f; %s", i+1, tuned.Rating.ObjectiveScore, changes))
		}
		fmt.Fprintln(stdout, text.Line(path))
	}
	return nil
}
