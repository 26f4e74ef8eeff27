package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// Header is that of a stored warrior as it leaves evolve. It credits the authors of its parts.
// A seed keeps the name and author of its file, and change says what was done to it, such as "unchanged".
func Header(
	ctx context.Context, store *runs.Store, rules *setup.Rules, inputs runs.Inputs, run runs.Run, stored runs.Warrior, change string,
) (sim.Header, error) {
	score := fmt.Sprintf("score %.1f", stored.Score)
	if !stored.Exact {
		score = "estimated " + score
	}
	if stored.Origin != "seed" {
		original, _, err := rules.Original(inputs)
		if err != nil {
			return sim.Header{}, err
		}
		credits, err := rules.Credits(ctx, store, inputs, stored)
		header := sim.Header{
			Name:    cmp.Or(original.Name, fmt.Sprintf("Evolved %d-%d", run.ID, stored.ID)),
			Author:  cmp.Or(original.Author, "evolve"),
			Comment: fmt.Sprintf("evolved in run %d (%s, seed %d), generation %d, %s", run.ID, run.Rules, run.Seed, stored.Generation, score),
		}
		for _, credit := range credits {
			header.Comment += "\nbred from the part " + credit
		}
		return header, err
	}
	at := slices.IndexFunc(inputs.Seeds, func(seed runs.Entrant) bool { return seed.Role == runs.Start && seed.Code == stored.Code })
	if at < 0 {
		return sim.Header{}, nil
	}
	seed := inputs.Seeds[at]
	header := sim.Header{Name: seed.Name}
	if warrior, _, err := rules.Game.Assemble(sim.Source{Text: seed.Source}, sim.Use{}); err == nil {
		header = sim.Header{Name: cmp.Or(warrior.Header().Name, seed.Name), Author: warrior.Header().Author}
	}
	header.Comment = fmt.Sprintf("the seed %s, %s by run %d (%s), %s", seed.Name, change, run.ID, run.Rules, score)
	return header, nil
}
