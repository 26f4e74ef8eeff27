package main

import (
	"context"

	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/internal/view/terminal/arena"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42"
)

func watch(ctx context.Context, game sim.Game, match *vm42.Match, players []vm42.Player, sources []sim.Source) error {
	warriors := make([]playback.Warrior, len(players))
	for i, player := range players {
		warriors[i] = playback.NewWarrior(game, player.Name(), player.Warrior, sources[i], sim.Use{})
	}
	return arena.Watch(ctx, arena.Options{Battle: arena.Battle{Title: "corewar", Warriors: warriors, Open: match.Replay}})
}
