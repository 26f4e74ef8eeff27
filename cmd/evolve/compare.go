package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name:      "compare",
		Usage:     "Set runs, or groups of seeds, side by side",
		ArgsUsage: "[GROUP...]",
		Description: `A group is a label, a run, or several runs: 1-5 or 2,4,7. With none, runs are
grouped by label, and those without one where they differ only in their seeds.

Example:
  evolve compare
  evolve compare small large
  evolve compare 1-5 6-10`,
		Flags:  []cli.Flag{dbFlag(), jsonFlag()},
		Action: compare,
	}
}

func compare(ctx context.Context, cmd *cli.Command) error {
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
		if err != nil {
			return err
		}
		if cmd.Bool("json") {
			return printJSON(comparison)
		}
		terminal.Comparison(stdout, comparison)
		return nil
	})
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
