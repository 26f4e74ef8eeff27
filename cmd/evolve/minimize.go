package main

import (
	"context"
	"fmt"
	"os"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// minimize gives a stored warrior's program without the lines that it does not need, and their
// number. It updates the score, and the genome of a file that is improved.
func (e *exporter) minimize(ctx context.Context, stored *runs.Warrior) (_ sim.Warrior, removed int, err error) {
	hill, err := e.rules.Hill(e.inputs.Opponents, runs.OnHill, runs.Champion)
	if err != nil {
		return nil, 0, err
	}
	warrior, removals, err := e.rules.Shortenable(ctx, e.inputs, *stored)
	if err != nil {
		return nil, 0, err
	}
	progress := terminal.NewProgress(os.Stderr, hill.Objective)
	shorter, err := loop.Minimize(ctx, e.rules, e.judge, hill, warrior, removals, progress.Scoring)
	progress.Close()
	if err != nil {
		return nil, 0, err
	}
	if shorter.Removed == 0 {
		notice("lines removed: 0; none could go without a loss")
		return e.rules.Simplify(genome.Program(warrior)), 0, nil
	}
	scores := fmt.Sprintf("score %.2f before, %.2f after", shorter.Before.Score, shorter.After.Score)
	if shorter.After.Sample != fitness.EveryStart {
		scores = beforeAndAfter(hill, shorter.Before, shorter.After) + "; -finish exact plays every start"
	}
	notice(fmt.Sprintf("lines removed: %d; %s", shorter.Removed, scores))
	stored.Score, stored.Exact = shorter.After.Score, shorter.After.Exact
	if design, ok := shorter.Warrior.(genome.Design); ok && stored.Genome != "" {
		stored.Genome = design.Genome()
	}
	return e.rules.Simplify(genome.Program(shorter.Warrior)), shorter.Removed, nil
}
