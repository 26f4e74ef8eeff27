package main

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/terminal"
	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/runs"
)

func compareCommand() *cli.Command {
	return &cli.Command{
		Name:      "compare",
		Usage:     "Set runs, or groups of seeds, side by side",
		ArgsUsage: "[GROUP...]",
		Description: `A group is a run, or several: 1-5 or 2,4,7. With none, runs that differ only
in their seeds are put together.

Example:
  evolve compare 1-5 6-10`,
		Flags:  []cli.Flag{dbFlag(), jsonFlag()},
		Action: compare,
	}
}

func compare(ctx context.Context, cmd *cli.Command) error {
	var groups [][]int64
	for _, word := range cmd.Args().Slice() {
		group, err := parseGroup(cmd, word)
		if err != nil {
			return err
		}
		groups = append(groups, group)
	}
	return withStore(ctx, cmd, runs.Read, func(store *runs.Store) error {
		comparison, err := store.Compare(ctx, groups)
		if err != nil {
			return err
		}
		if cmd.Bool("json") {
			return printJSON(comparison)
		}
		terminal.Comparison(os.Stdout, comparison)
		return nil
	})
}

func parseGroup(cmd *cli.Command, word string) (ids []int64, err error) {
	const mostRuns = 10_000
	for span := range strings.SplitSeq(word, ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseInt(strings.TrimSpace(from), 10, 32)
		last, errLast := strconv.ParseInt(strings.TrimSpace(to), 10, 32)
		if errFirst != nil || errLast != nil || first < 1 || last < first {
			return nil, misuse(cmd, "%q is not a group of runs such as 3, 1-5 or 2,4,7", word)
		}
		if int64(len(ids))+last-first >= mostRuns {
			return nil, misuse(cmd, "a group is limited to %s runs", text.Count(mostRuns))
		}
		for id := first; id <= last; id++ {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
