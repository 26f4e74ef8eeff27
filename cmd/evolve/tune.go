package main

import (
	"cmp"
	"context"
	"errors"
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
	"github.com/evolve/evolve/internal/setup"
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
		Usage:     "Optimise the constants and modes of a Redcode warrior",
		ArgsUsage: "FILE",
		Description: `Prints FILE with only the numbers of its EQUs changed, and the modes and opcodes
that a line's comment lists, as in "; modes $ <{ opcodes djn.f djn.b". The ranges
and the scores before and after go to standard error. Ctrl-C writes the best so far.

A range may have a stride, use CORESIZE, and be followed by more for the same name.
Values that fail one of the file's ;assert lines are never tried.

Example:
  evolve tune -rules 94nop -equ step=1..4000,gap -time 5m -o tuned.red mine.red
  evolve tune -equ "step=4..400 by 4,CORESIZE-99..CORESIZE-1" -top 5 mine.red`,
		Flags: slices.Concat(
			[]cli.Flag{rulesFlag(), configFlag(), hillFlag(), validationFlag(), equ, top, outputFlag("write to `FILE`"), seedFlag()},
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
	folder := cmp.Or(cmd.String("o"), tunedFolder)
	if cmd.IsSet("top") {
		if err := atomicfile.CheckFolder(folder); err != nil {
			return err
		}
	}
	for _, line := range tuner.Searched() {
		notice(line)
	}
	task := loop.TuneTask{Tuner: tuner, Top: max(cmd.Int("top"), 1)}
	if task.Hill, task.Validation, err = tuningHills(ctx, cmd, rules); err != nil {
		return err
	}
	applyFinish(cmd, rules)
	rules.Config.BreedFromOneSeed()
	stopsItself.Store(true)
	progress := terminal.NewProgress(os.Stderr, task.Hill.Objective)
	tuning, err := loop.Tune(ctx, rules, workers(cmd), task, progress.Update, progress.Scoring)
	progress.Close()
	switch notTuned := errors.Is(err, loop.ErrNotTuned); {
	case notTuned && ctx.Err() != nil:
		notice(fmt.Sprintf("Stopped: %v.", err))
		if cmd.IsSet("top") {
			return nil
		}
		return emit(cmd, tuner.Source(tuner.Original))
	case notTuned:
		return fmt.Errorf("%w: give it more time", err)
	case err != nil:
		return err
	case ctx.Err() != nil:
		notice("Stopped. This is the best so far.")
	}
	if len(tuning.Best) == 0 {
		notice("Nothing did better, so the file is unchanged.")
		tuning.Best = []loop.Tuned{tuning.Before}
	} else if found := len(tuning.Best); found < task.Top && tuner.IsOutsideRanges() {
		notice(fmt.Sprintf("writing only %d: no more were found in those ranges", found))
	} else if found < task.Top {
		notice(fmt.Sprintf("writing only %d: no more did better than the file", found))
	}
	describeTuning(task, tuning.Before, tuning.Best[0], *rules.Config.Search.Seed)
	if !cmd.IsSet("top") {
		return emit(cmd, tuner.Source(tuning.Best[0].Design))
	}
	return writeTuned(folder, filepath.Base(files[0].Path), task, tuning)
}

// tuningHills loads the hill and any validation set, each ranked if the objective needs that.
func tuningHills(ctx context.Context, cmd *cli.Command, rules *setup.Rules) (hill, validation *fitness.Hill, err error) {
	if err := applyValidation(cmd, rules.Config); err != nil {
		return nil, nil, err
	}
	if hill, err = rules.LoadHill(notice); err != nil {
		return nil, nil, err
	}
	if validation, err = rules.LoadValidation(notice); err != nil {
		return nil, nil, err
	}
	ranker, endProgress := rankerOf(cmd, rules)
	defer endProgress()
	if hill, err = rules.RankForObjective(ctx, ranker, hill); err == nil && validation != nil {
		validation, err = rules.RankForObjective(ctx, ranker, validation)
	}
	return hill, validation, err
}

func describeTuning(task loop.TuneTask, before, after loop.Tuned, seed int64) {
	if task.Tuner.IsOutsideRanges() {
		notice("The file has a value outside its range. This is the best inside, even if it does worse than the file.")
	}
	for _, change := range task.Tuner.Changes(after.Design) {
		notice(change)
	}
	scores := fmt.Sprintf("%s (seed %d)", beforeAndAfter(task.Hill, before.Rating, after.Rating), seed)
	if task.Validation != nil {
		scores += "\non the validation set, " + beforeAndAfter(task.Validation, before.Validation, after.Validation)
	}
	notice(scores + placeChange(task.Hill, before.Rating, after.Rating))
}

// writeTuned prints the files' paths. Their scores and values go to standard error.
func writeTuned(folder, name string, task loop.TuneTask, tuning loop.Tuning) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for i, tuned := range tuning.Best {
		path := filepath.Join(folder, fmt.Sprintf("%02d-%s", i+1, name))
		if err := writeFile(path, []byte(task.Tuner.Source(tuned.Design))); err != nil {
			return err
		}
		scores := tunedScore(task.Hill, tuning.Before.Rating, tuned.Rating)
		if task.Validation != nil {
			scores += "; on the validation set, " + tunedScore(task.Validation, tuning.Before.Validation, tuned.Validation)
		}
		notice(fmt.Sprintf("%02d: %s; %s", i+1, scores, cmp.Or(strings.Join(task.Tuner.Changes(tuned.Design), "; "), "unchanged")))
		fmt.Fprintln(stdout, text.Line(path))
	}
	return nil
}

// tunedScore gives the score and the objective's own figure, and marks each that is below the file's.
func tunedScore(hill *fitness.Hill, file, tuned *fitness.Rating) string {
	below := func(figure, files float64) string {
		if figure < files {
			return " (below the file's)"
		}
		return ""
	}
	line := fmt.Sprintf("score %.2f", tuned.Score)
	if tuned.Sample != fitness.EveryStart {
		line = fmt.Sprintf("sampled score %.2f ± %.2f", tuned.Score, hill.Interval(tuned))
	}
	line += below(tuned.Score, file.Score)
	if hill.Objective.Ranked() {
		line += fmt.Sprintf(", %s score %.2f%s", hill.Objective, tuned.ObjectiveScore, below(tuned.ObjectiveScore, file.ObjectiveScore))
	} else if hill.Objective == fitness.Points {
		line += ", " + text.Counted(tuned.Points, "point") + below(float64(tuned.Points), float64(file.Points))
	}
	return line
}
