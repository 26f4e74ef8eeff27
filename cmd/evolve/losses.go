package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
)

// A startsResult is the answer to a battle on many starts, with what -sample, -losses and -causes add.
type startsResult struct {
	fitness.Tally
	Interval   *[2]float64          `json:"interval,omitempty"`
	LostStarts []terminal.LostStart `json:"lost_starts,omitzero"`
	Causes     *playback.Causes     `json:"causes,omitzero"`
}

// playStarts plays every start or a sample on the tuned simulator, and for -causes the lost
// ones again on the plain one.
func playStarts(ctx context.Context, cmd *cli.Command, rules *setup.Rules, files []setup.File) error {
	lineUp, err := playback.NewLineUp(rules.Game, programsOf(files))
	if err != nil {
		return err
	}
	warrior, opponent, sample := files[0].Warrior, opponentOf(files), cmp.Or(cmd.Int("sample"), fitness.EveryStart)
	judge, meter := meteredJudge(cmd, rules.Game, min(sample, rules.Game.Starts(warrior, opponent)))
	matchup, lost, err := judge.Losses(ctx, warrior, opponent, sample)
	meter.Close()
	if err != nil {
		return err
	}

	result, sampled := startsResult{Tally: matchup.Tally}, matchup.Battles() < matchup.Starts
	hill := fitness.NewHill([]fitness.Opponent{{Warrior: opponent, Weight: 1}}, fitness.Score)
	rating := hill.Rating([]fitness.Matchup{matchup})
	if sampled {
		result.Interval = interval(rating.Score, hill.Interval(rating), rating.TopScore())
	}
	if cmd.Bool("losses") {
		result.LostStarts = make([]terminal.LostStart, len(lost))
		for i, start := range lost {
			result.LostStarts[i] = terminal.LostStart{Start: start, Description: lineUp.Describe(start)}
		}
	}
	if cmd.Bool("causes") {
		narrator := playback.NewNarrator(narrated(rules, files, sim.Use{}), lineUp.ReplayAfresh(0))
		if result.Causes, err = sumUpLosses(ctx, cmd, narrator, lineUp, lost); err != nil {
			return err
		}
	}

	noteCuts(matchup.Cut)
	if cmd.Bool("json") {
		return printJSON(result)
	}
	terminal.Battle(stdout, names(files), result.Tally)
	if sampled {
		fmt.Fprintf(stdout, "\nOn this sample of %s of %s starts, %s scores %.1f ± %.1f (95%% interval).\n",
			text.Count(matchup.Battles()), text.Count(matchup.Starts), text.Line(files[0].Name()), rating.Score, hill.Interval(rating))
	}
	if studiesLosses(cmd) {
		terminal.Losses(stdout, files[0].Name(), result.Losses, sampled, result.LostStarts, result.Causes)
	}
	return nil
}

func studiesLosses(cmd *cli.Command) bool { return cmd.Bool("losses") || cmd.Bool("causes") }

func sumUpLosses(
	ctx context.Context, cmd *cli.Command, narrator *playback.Narrator, lineUp playback.LineUp, lost []int,
) (*playback.Causes, error) {
	meter := terminal.StartMeter(os.Stderr, "replaying the losses", len(lost))
	defer meter.Close()
	// It stops at the last loss, where a series would go on to its end.
	replays := func(yield func(int, sim.Replay) bool) {
		left := len(lost)
		if left == 0 {
			return
		}
		for start, replay := range lineUp.Replays(ctx, lost) {
			goesOn := yield(start, replay)
			meter.Add(1)
			if left--; !goesOn || left == 0 {
				return
			}
		}
	}
	causes, err := narrator.SumUp(ctx, replays, workers(cmd))
	return &causes, err
}
