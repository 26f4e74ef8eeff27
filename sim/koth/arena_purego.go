//go:build !cgo || purego

package koth

import (
	"context"

	"github.com/evolve/evolve/sim"
)

// Without C, an arena runs the plain interpreter on a core that it reuses.
type arena struct {
	*profiler
	battle *replay
}

// NewArena sets up the memory for any number of battles on one goroutine.
func (g *Game) NewArena() sim.Arena {
	return &arena{profiler: newProfiler(g.rules), battle: newReplay(g.rules)}
}

func (ar *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	for i, start := range starts {
		if err := ctx.Err(); err != nil {
			return err
		}
		ar.battle.begin(a, b, start)
		results[i] = sim.Finish(ar.battle)
	}
	return nil
}
