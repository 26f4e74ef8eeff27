package main

import (
	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// loadLineUp assembles the warriors of one battle, under rules that seat just so many.
func loadLineUp(cmd *cli.Command, least int) (*setup.Rules, []setup.File, error) {
	args, err := arguments(cmd, least, -1)
	if err != nil {
		return nil, nil, err
	}
	rules, err := openRules(cmd)
	if err != nil {
		return nil, nil, err
	}
	// Source can ask how many warriors there are, so they are counted first.
	if count := max(len(args), len(collection.Sources(args, rules.Preset.Endings))); count > 1 {
		if err := rules.SetPlayers(count); err != nil {
			return nil, nil, misuse(cmd, "%v", err)
		}
	}
	files, _, err := rules.Loader(chosenUse(cmd), notice).Load(args)
	if err != nil {
		return nil, nil, err
	}
	if _, err := playback.NewLineUp(rules.Game, programsOf(files)); err != nil {
		return nil, nil, misuse(cmd, "%v", err)
	}
	return rules, files, nil
}

// opponentOf stands for all the warriors of a battle but the first.
func opponentOf(files []setup.File) sim.Warrior { return melee.Together(programsOf(files[1:])...) }
