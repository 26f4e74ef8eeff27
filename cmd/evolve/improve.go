package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

func improveCommand() *cli.Command {
	return &cli.Command{
		Name:      "improve",
		Usage:     "Breed a better version of your own warrior",
		ArgsUsage: "FILE",
		Description: `Prints FILE with its names and comments, and with the changed lines marked. The
scores before and after go to standard error. Lines between the comments ;freeze
and ;thaw stay as they are (#freeze in vm42, //freeze in a robot's script).
The run is stored, so resume and export work on it.

Example:
  evolve improve -rules tiny -time 2m -o better.red mine.red`,
		Flags: slices.Concat(
			[]cli.Flag{rulesFlag(), configFlag(), hillFlag(), validationFlag()},
			[]cli.Flag{outputFlag("write to `FILE`"), dbFlag(), seedFlag(), labelFlag()},
			stopFlags(), []cli.Flag{finishFlag(), workersFlag()}, clusterFlags()),
		Action: startImproving,
	}
}

func startImproving(ctx context.Context, cmd *cli.Command) error {
	rules, files, err := loadOne(cmd, sim.Use{})
	if err != nil {
		return err
	}
	if err := applyValidation(cmd, rules.Config); err != nil {
		return err
	}
	rules.Config.BreedFromOneSeed()
	h := improveHost{&host{cmd: cmd}, files[0]}
	return h.drive(ctx, func(options evolve.Options) (evolve.Result, error) {
		options.Host = h
		return evolve.Run(ctx, rules.Config, options)
	})
}

// An improveHost gives its run a file to improve, and prints only that file at the end.
type improveHost struct {
	*host
	file setup.File
}

func (h improveHost) Inputs(rules *setup.Rules) (runs.Inputs, error) {
	inputs, err := h.host.Inputs(rules)
	if err == nil {
		err = rules.AddOriginal(&inputs, h.file, notice)
	}
	return inputs, err
}

func (h improveHost) Ended(ctx context.Context, run *loop.Run, champion report.Champion) error {
	improvement, err := run.Improvement(ctx, champion, h.Scoring)
	h.endProgress()
	if err != nil {
		return fmt.Errorf("%w\nThe champion is stored: %s", err, h.exportLine(run))
	}
	best := improvement.Champion
	if fitness.Compare(champion.Rating, improvement.Before) >= 0 {
		best = improvement.Original
		champion.Rating, champion.ValidationRating = improvement.Before, improvement.ValidationBefore
		notice("Nothing that the run bred did better, so the file is unchanged.")
	}
	for _, change := range improve.UnmarkedChanges(best) {
		notice(change)
	}
	notice(improvementScores(improvement, champion))
	if linker, links := melee.Unwrap(run.Game).(sim.Linker); links && isObject(h.cmd.String("o")) {
		return emit(h.cmd, string(linker.Link(best.Program(), best.Header())))
	}
	return emit(h.cmd, best.Source(sim.Header{}))
}

func improvementScores(improvement *report.Improvement, champion report.Champion) string {
	scores := beforeAndAfter(champion.Hill, improvement.Before, champion.Rating)
	if champion.ValidationRating != nil {
		validation := beforeAndAfter(champion.ValidationHill, improvement.ValidationBefore, champion.ValidationRating)
		scores += "\non the validation set, " + validation
	}
	return scores + placeChange(champion.Hill, improvement.Before, champion.Rating)
}

// beforeAndAfter sets two results on the same battles side by side.
func beforeAndAfter(hill *fitness.Hill, before, after *fitness.Rating) string {
	line := fmt.Sprintf("score: %.2f before, %.2f after", before.Score, after.Score)
	if after.Sample != fitness.EveryStart {
		line = fmt.Sprintf("sampled score: %.2f ± %.2f before, %.2f ± %.2f after, at 95%% confidence on %s battles each",
			before.Score, hill.Interval(before), after.Score, hill.Interval(after), text.Count(after.Battles))
	} else if before.Exact && after.Exact {
		line = "exact " + line
	}
	if hill.Objective.Ranked() {
		line += fmt.Sprintf("; %s score: %.2f before, %.2f after", hill.Objective, before.ObjectiveScore, after.ObjectiveScore)
	} else if hill.Objective == fitness.Points {
		line += fmt.Sprintf("; points: %d before, %d after", before.Points, after.Points)
	}
	return line
}

// placeChange is a further line, where the hill has been ranked.
func placeChange(hill *fitness.Hill, before, after *fitness.Rating) string {
	was, is := hill.Place(before), hill.Place(after)
	if is.Of == 0 {
		return ""
	}
	return fmt.Sprintf("\nplace: %s before, %s after", report.Place(was), report.Place(is))
}
