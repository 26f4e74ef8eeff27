package main

import (
	"context"

	"github.com/evolve/evolve/internal/terminal/arena"
	"github.com/evolve/evolve/sim/vm42"
)

func watch(ctx context.Context, match *vm42.Match, players []vm42.Player) error {
	names := make([]string, len(players))
	for i, player := range players {
		names[i] = player.Name()
	}
	return arena.Watch(ctx, arena.Options{Title: "corewar", Names: names, Open: match.Replay})
}
