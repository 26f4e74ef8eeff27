package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
)

// maxTournament keeps the table of pairs, which is quadratic, within memory.
const maxTournament = 2000

func tournamentCommand() *cli.Command {
	all := switchFlag("all", "list the pairs, even of more than 100 warriors")
	return &cli.Command{
		Name:      "tournament",
		Usage:     "Play a round robin: the leaderboard, and each pair's result",
		ArgsUsage: "WARRIOR...",
		Description: `Example:
  evolve tournament -rules koth @builtin mine.red
  evolve tournament -rules 94nop -sample 200 hill`,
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
}

func tournament(ctx context.Context, cmd *cli.Command) error {
	rules, files, err := loadAll(cmd)
	switch {
	case err != nil:
		return err
	case len(files) < 2:
		return misuse(cmd, "a tournament needs at least two warriors")
	case len(files) > maxTournament:
		count, limit := text.Count(len(files)), text.Count(maxTournament)
		return fmt.Errorf("%s warriors are over a tournament's limit of %s", count, limit)
	}
	warriors := programsOf(files)
	pairings, err := rules.Judge(workers(cmd)).RoundRobin(ctx, warriors, cmp.Or(cmd.Int("sample"), fitness.EveryStart))
	if err != nil {
		return err
	}
	standings, names := fitness.Standings(len(files), pairings, rules.Config.Fitness.Objective), names(files)
	cuts := 0
	for _, pairing := range pairings {
		cuts += pairing.Cut
	}
	noteCuts(cuts)
	intervals := sampleIntervals(warriors, pairings)
	if !cmd.Bool("json") {
		played := terminal.Tournament{Files: files, Pairings: pairings, Standings: standings, Intervals: intervals}
		played.Write(stdout, cmd.Bool("all"))
		return nil
	}
	var result tournamentJSON
	for _, pairing := range pairings {
		result.Pairs = append(result.Pairs, pairJSON{names[pairing.A], names[pairing.B], pairing.Tally})
	}
	for _, standing := range standings {
		line := standingJSON{Warrior: names[standing.Warrior], Points: standing.Points, Score: standing.Score}
		if intervals != nil {
			line.Interval = interval(standing.Score, intervals[standing.Warrior], fitness.Tally{Wins: 1}.Score())
		}
		result.Standings = append(result.Standings, line)
	}
	return printJSON(result)
}

// sampleIntervals gives the half-width of each warrior's 95% interval, or nil if
// every start was played.
func sampleIntervals(warriors []sim.Warrior, pairings []fitness.Pairing) []float64 {
	if !slices.ContainsFunc(pairings, func(p fitness.Pairing) bool { return p.Battles() < p.Starts }) {
		return nil
	}
	// An interval asks a hill only for its weights, so one hill serves for every warrior.
	opponents := make([]fitness.Opponent, len(warriors)-1)
	for i := range opponents {
		opponents[i] = fitness.Opponent{Warrior: warriors[i], Weight: 1}
	}
	hill := fitness.NewHill(opponents, fitness.Score)
	matchups := make([][]fitness.Matchup, len(warriors))
	for _, pairing := range pairings {
		matchups[pairing.A] = append(matchups[pairing.A], pairing.Matchup)
		matchups[pairing.B] = append(matchups[pairing.B], pairing.Reversed())
	}
	intervals := make([]float64, len(warriors))
	for i := range intervals {
		intervals[i] = hill.Interval(hill.Rating(matchups[i]))
	}
	return intervals
}
