package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/terminal"
	"github.com/evolve/evolve/sim"
)

func tuneCommand() *cli.Command {
	equ := &cli.StringSliceFlag{
		Name: "equ", Usage: "tune only these constants: `NAME` or NAME=MIN..MAX, with commas between (default: all)", Local: true,
	}
	return &cli.Command{
		Name:      "tune",
		Usage:     "Optimise the constants of a Redcode warrior",
		ArgsUsage: "FILE",
		Description: `Prints FILE with only the numbers of its EQUs changed. The exact scores before
and after go to standard error.

Example:
  evolve tune -rules 94nop -equ step=1..4000,gap -time 5m -o tuned.red mine.red`,
		Flags: slices.Concat(
			[]cli.Flag{rulesFlag(), configFlag(), hillFlag(), equ, outputFlag("write to `FILE`"), seedFlag()},
			stopFlags(), []cli.Flag{finishFlag(), workersFlag()}),
		Action: tune,
	}
}

func tune(ctx context.Context, cmd *cli.Command) error {
	knobs, err := parseKnobs(cmd)
	if err != nil {
		return err
	}
	rules, files, err := loadExactly(cmd, 1, sim.Use{})
	if err != nil {
		return err
	}
	hill, err := rules.LoadHill(notice)
	if err != nil {
		return err
	}
	applyFinish(cmd, rules)
	progress := terminal.NewProgress(os.Stderr, hill.Objective)
	tuning, err := rules.Tune(ctx, rules.Local(workers(cmd)), hill, files[0], knobs, progress.Update, progress.Scoring)
	progress.Close()
	if err != nil {
		return err
	}
	for i, constant := range tuning.Constants {
		if tuning.Values[i] != constant.Value {
			notice(fmt.Sprintf("%s: %d before, %d after", constant.Name, constant.Value, tuning.Values[i]))
		}
	}
	notice(fmt.Sprintf("exact score: %.2f before, %.2f after (seed %d)", tuning.Before.Score, tuning.After.Score, *rules.Config.Search.Seed))
	return emit(cmd, tuning.Source)
}

var knobSyntax = regexp.MustCompile(`^\s*(\w+)\s*(?:=\s*(-?\d{1,9})\s*(?:\.\.|:)\s*(-?\d{1,9})\s*)?$`)

func parseKnobs(cmd *cli.Command) ([]engine.Knob, error) {
	var knobs []engine.Knob
	for _, list := range cmd.StringSlice("equ") {
		for typed := range strings.SplitSeq(list, ",") {
			parts := knobSyntax.FindStringSubmatch(typed)
			if parts == nil {
				return nil, misuse(cmd, "-equ %q is neither NAME nor NAME=MIN..MAX", typed)
			}
			knob := engine.Knob{Name: parts[1]}
			if parts[2] != "" {
				least, _ := strconv.Atoi(parts[2]) // the syntax allows only numbers that fit
				most, _ := strconv.Atoi(parts[3])
				knob.Range = &[2]int{min(least, most), max(least, most)}
			}
			knobs = append(knobs, knob)
		}
	}
	return knobs, nil
}
