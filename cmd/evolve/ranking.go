package main

import (
	"os"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/terminal"
)

const fullRanking = "-set fitness.ranking=full"

// rankerOf gives a ranker that shows its progress, and the function that ends the display.
func rankerOf(cmd *cli.Command, rules *setup.Rules) (ranker fitness.Ranker, endProgress func()) {
	progress := terminal.NewProgress(os.Stderr, rules.Config.Fitness.Objective)
	return rules.Ranker(rules.Judge(workers(cmd)), loop.RankingProgress(progress.Scoring)), progress.Close
}
