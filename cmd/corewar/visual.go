package main

import (
	"context"

	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/internal/view/terminal/arena"
	"github.com/evolve/evolve/sim/vm42"
)

func watch(ctx context.Context, match *vm42.Match, players []vm42.Player) error {
	warriors := make([]playback.Warrior, len(players))
	for i, player := range players {
		warriors[i].Name = player.Name()
	}
	return arena.Watch(ctx, arena.Options{Title: "corewar", Warriors: warriors, Open: match.Replay})
}
