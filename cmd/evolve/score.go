package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
)

func scoreCommand() *cli.Command {
	return &cli.Command{
		Name:      "score",
		Usage:     "Score warriors against a hill, and give their places",
		ArgsUsage: "WARRIOR...",
		Description: `Example:
  evolve score -rules nano mine.red
  evolve score -rules nano -hill koenigstuhl -set fitness.objective=recursive mine.red
  evolve score -rules 94nop -hill wilkies -sample 500 mine.red`,
		Flags: []cli.Flag{
			rulesFlag(), configFlag(), hillFlag(),
			sampleFlag(), allFlag(), jsonFlag(), workersFlag(),
		},
		Action: score,
	}
}

type scoreJSON struct {
	Warrior  string      `json:"warrior"`
	Score    float64     `json:"score"`
	Points   int         `json:"points"`
	Battles  int         `json:"battles"`
	Exact    bool        `json:"exact"`
	Interval *[2]float64 `json:"interval,omitempty"`
	fitness.Placing
	Matchups []matchupJSON     `json:"matchups"`
	Groups   []report.Subtotal `json:"groups,omitempty"`
}

type matchupJSON struct {
	Opponent string `json:"opponent"`
	Group    string `json:"group,omitempty"`
	fitness.Tally
}

func score(ctx context.Context, cmd *cli.Command) error {
	rules, files, err := loadAll(cmd)
	if err != nil {
		return err
	}
	ranker, endProgress := rankerOf(cmd, rules)
	scored, err := rules.Score(ctx, ranker, programsOf(files), cmp.Or(cmd.Int("sample"), fitness.EveryStart), notice)
	endProgress()
	if err != nil {
		return err
	}
	hill, ratings := scored.Hill, scored.Ratings
	if !cmd.Bool("json") {
		terminal.Scores(stdout, hill, names(files), ratings, cmd.Bool("all"))
		if scored.RankingCutShort && slices.ContainsFunc(ratings, func(r *fitness.Rating) bool { return hill.Place(r).IsOpen() }) {
			fmt.Fprintln(stdout, "\nFor a narrower place, add", fullRanking)
		}
		return nil
	}
	scores := make([]scoreJSON, len(ratings))
	for i, rating := range ratings {
		scores[i] = scoreJSON{
			Warrior: files[i].Name(), Score: rating.Score, Points: rating.Points, Battles: rating.Battles, Exact: rating.Exact,
			Placing: hill.Place(rating),
		}
		if reach := hill.Interval(rating); rating.Sample != fitness.EveryStart {
			scores[i].Interval = interval(rating.Score, reach, rating.TopScore())
		}
		results := report.RatingResults(hill, rating)
		scores[i].Groups = report.Subtotals(results)
		for _, result := range results {
			scores[i].Matchups = append(scores[i].Matchups, matchupJSON{result.Opponent, result.Group, result.Tally})
		}
	}
	return printJSON(scores)
}

func interval(score, reach, top float64) *[2]float64 {
	return &[2]float64{max(score-reach, 0), min(score+reach, top)}
}

// loadAll opens the rules, and assembles whatever the arguments stand for.
func loadAll(cmd *cli.Command) (*setup.Rules, []setup.File, error) {
	args, err := arguments(cmd, 1, -1)
	if err != nil {
		return nil, nil, err
	}
	rules, err := openRules(cmd)
	if err != nil {
		return nil, nil, err
	}
	files, err := rules.Load(args, sim.Use{}, notice)
	return rules, files, err
}

func names(files []setup.File) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name()
	}
	return names
}
