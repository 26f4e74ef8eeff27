package main

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/internal/view/web"
	"github.com/evolve/evolve/runs"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name:      "compare",
		Usage:     "Set runs, or groups of seeds, side by side",
		ArgsUsage: "[GROUP...]",
		Description: `A group is a label, a run, or several runs: 1-5 or 2,4,7. With none, runs are
grouped by label, and those without one where they differ only in their seeds.
It gives each seed's score, the lead over the first group with its interval and a
rank test, and the learning curves: the score after so many battles of search.

Example:
  evolve compare
  evolve compare -o curves.svg small large
  evolve compare 1-5 6-10`,
		Flags: []cli.Flag{
			dbFlag(), jsonFlag(), switchFlag("csv", "print the learning curves' points as CSV"),
			outputFlag("also draw the curves to `FILE`: a page (.html), or a figure (.svg, .pdf or .png)"),
		},
		Action: compare,
	}
}

func compare(ctx context.Context, cmd *cli.Command) error {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(cmd.String("o")), "."))
	if cmd.Bool("csv") && cmd.Bool("json") {
		return misuse(cmd, "give -csv or -json, not both")
	} else if cmd.IsSet("o") && !slices.Contains([]string{"html", "svg", "pdf", "png"}, format) {
		return misuse(cmd, "-o must end in .html, .svg, .pdf or .png")
	}
	words := cmd.Args().Slice()
	groups := make([][]int64, len(words))
	for i, word := range words {
		if !runNumbers.MatchString(word) {
			continue
		}
		ids, err := parseNumbers(word, "runs")
		if err != nil {
			return misuse(cmd, "the group %q: %v", word, err)
		} else if slices.Contains(ids, 0) {
			return misuse(cmd, notAGroup, word)
		}
		slices.Sort(ids)
		groups[i] = slices.Compact(ids)
	}
	return withStore(ctx, cmd, runs.Read, func(store *runs.Store) (err error) {
		for i, word := range words {
			if groups[i] != nil {
				continue
			}
			if groups[i], err = labelledGroup(ctx, cmd, store, word); err != nil {
				return err
			}
		}
		comparison, err := store.Compare(ctx, groups)
		if err == nil && cmd.IsSet("o") {
			err = drawComparison(cmd, comparison, format)
		}
		if err != nil {
			return err
		}
		return printComparison(cmd, comparison)
	})
}

func drawComparison(cmd *cli.Command, comparison runs.Comparison, format string) (err error) {
	var content strings.Builder
	if format == "html" {
		err = web.ReportComparison(&content, comparison)
	} else {
		err = web.CurvesFigure(&content, comparison, format)
	}
	if err != nil {
		return err
	}
	return emit(cmd, content.String())
}

func printComparison(cmd *cli.Command, comparison runs.Comparison) error {
	switch {
	case cmd.Bool("json"):
		return printJSON(comparison)
	case cmd.Bool("csv"):
		for _, caveat := range comparison.Caveats {
			notice("Note: " + caveat)
		}
		return terminal.CurvesAsCSV(stdout, comparison)
	}
	terminal.Comparison(stdout, comparison)
	return nil
}

const notAGroup = "%q is not a group of runs such as 3, 1-5 or 2,4,7"

// runNumbers matches a group that is given by numbers. Any other word is a label.
var runNumbers = regexp.MustCompile(`^[-,\d\s]*$`)

// labelledGroup lists the runs that have a label and a champion.
func labelledGroup(ctx context.Context, cmd *cli.Command, store *runs.Store, label string) (ids []int64, err error) {
	summaries, err := store.Summaries(ctx)
	if err != nil {
		return nil, err
	}
	var labels []string
	for _, run := range summaries {
		if run.Label == "" || run.ChampionID == 0 {
			continue
		}
		labels = append(labels, run.Label)
		if run.Label == label {
			ids = append(ids, run.ID)
		}
	}
	switch {
	case len(labels) == 0:
		return nil, misuse(cmd, notAGroup+", and no run with a champion has a label", label)
	case len(ids) == 0:
		unknown := fmt.Sprintf("no run with a champion has the label %q", label)
		return nil, misuse(cmd, "%s", text.WithHint(unknown, text.DidYouMeanQuoted(label, labels)))
	}
	return ids, nil
}
