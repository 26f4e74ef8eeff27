package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/terminal"
)

func tournamentCommand() *cli.Command {
	all := switchFlag("all", "list the pairs, even of more than 100 warriors")
	return &cli.Command{
		Name:      "tournament",
		Usage:     "Play a round robin: the leaderboard, and each pair's result",
		ArgsUsage: "WARRIOR...",
		Description: `Example:
  evolve tournament -rules koth @builtin mine.red
  evolve tournament -rules 94nop -sample 200 hill
  evolve tournament -rules nano -set fitness.objective=recursive hill`,
		Flags: slices.Concat(
			[]cli.Flag{rulesFlag(), configFlag()}, collectionFlags(),
			[]cli.Flag{sampleFlag(), all, jsonFlag(), workersFlag()}),
		Action: tournament,
	}
}

type tournamentJSON struct {
	Pairs     []pairJSON     `json:"pairs"`
	Standings []standingJSON `json:"standings"`
}

type pairJSON struct {
	A string `json:"a"`
	B string `json:"b"`
	fitness.Tally
}

type standingJSON struct {
	Warrior  string      `json:"warrior"`
	Points   int         `json:"points"`
	Score    float64     `json:"score"`
	Interval *[2]float64 `json:"interval,omitempty"`
	fitness.Placing
}

func tournament(ctx context.Context, cmd *cli.Command) error {
	rules, files, err := loadAll(cmd)
	files = setup.Distinct(files)
	switch {
	case err != nil:
		return err
	case len(files) < 2:
		return misuse(cmd, "a tournament needs at least two warriors")
	case len(files) > fitness.MaxRanked:
		count, limit := text.Count(len(files)), text.Count(fitness.MaxRanked)
		return fmt.Errorf("%s warriors are over a tournament's limit of %s", count, limit)
	}
	ranking, err := playTournament(ctx, cmd, rules, files)
	if err != nil {
		return err
	}
	played, cuts := terminal.Tournament{Files: files, Ranking: ranking}, 0
	for _, pairing := range ranking.Pairings {
		cuts += pairing.Cut
		played.Sampled = played.Sampled || pairing.Battles() < pairing.Starts
	}
	noteCuts(cuts)
	ranking.Pairings = slices.DeleteFunc(ranking.Pairings, func(p fitness.Pairing) bool { return p.Battles() == 0 })
	if !cmd.Bool("json") {
		played.Write(stdout, cmd.Bool("all"))
		return nil
	}
	var result tournamentJSON
	names := names(files)
	for _, pairing := range ranking.Pairings {
		result.Pairs = append(result.Pairs, pairJSON{names[pairing.A], names[pairing.B], pairing.Tally})
	}
	for i, standing := range ranking.Standings {
		line := standingJSON{
			Warrior: names[standing.Warrior], Points: standing.Points, Score: standing.Score, Placing: ranking.Placing(i),
		}
		if played.Sampled {
			line.Interval = interval(standing.Score, standing.ScoreReach, fitness.Tally{Wins: 1}.Score())
		}
		result.Standings = append(result.Standings, line)
	}
	return printJSON(result)
}

// playTournament plays every pair alike, unless a ranked objective is given no sample. Then it
// makes the very ranking that score and runs use.
func playTournament(ctx context.Context, cmd *cli.Command, rules *setup.Rules, files []setup.File) (*fitness.Ranking, error) {
	opponents := make([]fitness.Opponent, len(files))
	for i, file := range files {
		opponents[i] = fitness.Opponent{Name: file.Name(), Warrior: file.Warrior, Weight: 1}
	}
	if rules.Config.Fitness.Objective.Ranked() && !cmd.IsSet("sample") {
		ranker, endProgress := rankerOf(cmd, rules)
		defer endProgress()
		return ranker.Rank(ctx, opponents, fitness.FullSeconds(len(files)))
	}
	sample, battles := cmp.Or(cmd.Int("sample"), fitness.EveryStart), 0
	for i, a := range files {
		for _, b := range files[:i] {
			battles += min(sample, rules.Game.Starts(a.Warrior, b.Warrior))
		}
	}
	judge, meter := meteredJudge(cmd, rules.Game, battles)
	defer meter.Close()
	return rules.Ranker(judge, meter.Reach).RankEvenly(ctx, opponents, sample)
}
