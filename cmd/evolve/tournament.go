package main

import (
	"context"
	"fmt"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/terminal"
	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/sim"
)

// maxTournament keeps the table of pairs, which is quadratic, within memory.
const maxTournament = 2000

func tournamentCommand() *cli.Command {
	return &cli.Command{
		Name:        "tournament",
		Usage:       "Play a round robin: the leaderboard, and each pair's result",
		ArgsUsage:   "WARRIOR...",
		Description: "Example:\n  evolve tournament -rules koth @builtin mine.red",
		Flags:       []cli.Flag{rulesFlag(), configFlag(), jsonFlag(), workersFlag()},
		Action:      tournament,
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
	Warrior string  `json:"warrior"`
	Points  int     `json:"points"`
	Score   float64 `json:"score"`
}

func tournament(ctx context.Context, cmd *cli.Command) error {
	rules, files, err := loadAll(cmd)
	switch {
	case err != nil:
		return err
	case len(files) < 2:
		return misuse(cmd, "a tournament needs at least two warriors")
	case len(files) > maxTournament:
		return fmt.Errorf("%s warriors are over a tournament's limit of %s", text.Count(len(files)), text.Count(maxTournament))
	}
	warriors := make([]sim.Warrior, len(files))
	for i, file := range files {
		warriors[i] = file.Warrior
	}
	pairings, err := rules.Judge(workers(cmd)).RoundRobin(ctx, warriors, fitness.EveryStart)
	if err != nil {
		return err
	}
	standings, names := fitness.Standings(len(files), pairings, rules.Config.Fitness.Objective), names(files)
	cuts := 0
	for _, pairing := range pairings {
		cuts += pairing.Cut
	}
	noteCuts(cuts)
	if !cmd.Bool("json") {
		terminal.Tournament(os.Stdout, names, standings, pairings)
		return nil
	}
	var result tournamentJSON
	for _, pairing := range pairings {
		result.Pairs = append(result.Pairs, pairJSON{names[pairing.A], names[pairing.B], pairing.Tally})
	}
	for _, standing := range standings {
		result.Standings = append(result.Standings, standingJSON{names[standing.Warrior], standing.Points, standing.Score})
	}
	return printJSON(result)
}
