package koth

import (
	"context"

	"github.com/evolve/evolve/sim"
)

type arena struct {
	game *Game
	*profiler
}

// NewArena sets up the memory for any number of battles on one goroutine.
func (g *Game) NewArena() sim.Arena {
	return &arena{game: g, profiler: newProfiler(g.rules)}
}

func (ar *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	for i, start := range starts {
		if err := ctx.Err(); err != nil {
			return err
		}
		results[i] = sim.Finish(ar.game.Replay(a, b, start))
	}
	return nil
}
