package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
)

// A lossStudy is the answer to battle -losses and -causes.
type lossStudy struct {
	fitness.Tally
	LostStarts []terminal.LostStart `json:"lost_starts,omitzero"`
	Causes     *playback.Causes     `json:"causes,omitzero"`
}

// studyLosses plays every start on the tuned simulator, then the lost ones again on the plain one.
func studyLosses(ctx context.Context, cmd *cli.Command, rules *setup.Rules, files []setup.File) error {
	lineUp, err := playback.NewLineUp(rules.Game, programsOf(files))
	if err != nil {
		return err
	}
	hill := fitness.NewHill([]fitness.Opponent{{Warrior: opponentOf(files), Weight: 1}}, rules.Config.Fitness.Objective)
	rating, outcomes, err := rules.Judge(workers(cmd)).Outcomes(ctx, hill, files[0].Warrior)
	if err != nil {
		return err
	}
	var lost []int
	for start, outcome := range outcomes[0] {
		if outcome == sim.Loss {
			lost = append(lost, start)
		}
	}

	study := lossStudy{Tally: rating.Matchups[0].Tally}
	if cmd.Bool("losses") {
		study.LostStarts = make([]terminal.LostStart, len(lost))
		for i, start := range lost {
			study.LostStarts[i] = terminal.LostStart{Start: start, Description: lineUp.Describe(start)}
		}
	}
	if cmd.Bool("causes") {
		narrator := playback.NewNarrator(narrated(rules, files, sim.Use{}), lineUp.ReplayAfresh(0))
		causes, err := narrator.SumUp(ctx, lineUp.Replays(ctx, lost), workers(cmd))
		if err != nil {
			return err
		}
		study.Causes = &causes
	}

	noteCuts(rating.Matchups[0].Cut)
	if cmd.Bool("json") {
		return printJSON(study)
	}
	terminal.Battle(stdout, names(files), study.Tally)
	terminal.Losses(stdout, files[0].Name(), study.Losses, study.LostStarts, study.Causes)
	return nil
}
