package web

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A battleKey names a battle: a stored warrior, one of its run's opponents and a
// start. Where warriors come from files, only the start counts.
type battleKey struct {
	pairKey
	start int
}

func (n *numbers) battle() battleKey {
	return battleKey{pairKey{n.get("run"), n.get("warrior"), n.get("opponent")}, int(n.get("start"))}
}

// A match is the warriors that a replay page shows, at any of their starts.
type match struct {
	playback.LineUp
	// sides gives a start's warriors. In a melee they differ from start to start.
	sides func(start int) []playback.Warrior
	// edition is nil unless they come from files.
	edition *playback.Edition
}

// storedMatch reads a warrior of a run, and one of that run's opponents.
func storedMatch(ctx context.Context, store *runs.Store, key pairKey) (m match, err error) {
	warrior, err := store.Warrior(ctx, key.warrior)
	if err != nil {
		return m, err
	}
	if warrior.RunID != key.run {
		return m, fmt.Errorf("run %d has no warrior %d", key.run, key.warrior)
	}
	run, err := store.Run(ctx, key.run)
	if err != nil {
		return m, err
	}
	rules, inputs, err := setup.StoredRules(ctx, store, run)
	if err != nil {
		return m, err
	}
	seat := slices.IndexFunc(inputs.Opponents, func(e runs.Entrant) bool { return e.ID == key.opponent })
	if seat < 0 {
		return m, fmt.Errorf("run %d has no opponent %d", run.ID, key.opponent)
	}
	own := runs.Entrant{Name: fmt.Sprintf("Warrior %d", warrior.ID), Code: warrior.Code}
	game, entrants := rules.Game, []runs.Entrant{own, inputs.Opponents[seat]}
	pair := make([]sim.Warrior, len(entrants))
	for i, entrant := range entrants {
		if pair[i], err = game.Decode(entrant.Code); err != nil {
			return m, err
		}
	}
	// With its header, its lines have the numbers that they have in the exported file.
	header, err := report.Header(ctx, store, rules, inputs, run, warrior, "unchanged")
	if err != nil {
		return m, err
	}
	if entrants[0].Source, err = rules.Readable(inputs, warrior, rules.Simplify(pair[0]), header); err != nil {
		return m, err
	}
	lineUp, err := playback.NewLineUp(game, pair)
	return match{lineUp, func(start int) (sides []playback.Warrior) {
		for side, program := range lineUp.Sides(start) {
			var entrant runs.Entrant
			if side < len(entrants) {
				entrant = entrants[side]
			} else {
				entrant = findCompanion(game, inputs.Opponents, program)
			}
			sides = append(sides, playback.NewWarrior(game, entrant.Name, program, sim.Source{Text: entrant.Source}, sim.Use{}))
		}
		return sides
	}, nil}, err
}

// findCompanion finds which of a run's opponents fills a further seat of a melee.
func findCompanion(game sim.Game, opponents []runs.Entrant, program sim.Warrior) runs.Entrant {
	for _, opponent := range opponents {
		if decoded, err := game.Decode(opponent.Code); err == nil && melee.Member(decoded).Code() == program.Code() {
			return opponent
		}
	}
	return runs.Entrant{Name: "a companion", Source: game.Print(program, sim.Header{})}
}
