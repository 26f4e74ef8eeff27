//go:build !cgo || purego

package koth

import (
	"context"

	"github.com/evolve/evolve/sim"
)

// Without C, an arena runs the plain interpreter on a core that it reuses.
type arena struct {
	*profiler
	battle *battle
}

// NewArena sets up the memory for any number of battles on one goroutine.
func (g *Game) NewArena() sim.Arena {
	return &arena{profiler: newProfiler(g.rules), battle: newBattle(g.rules)}
}

func (ar *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	for i, start := range starts {
		if err := ctx.Err(); err != nil {
			return err
		}
		ar.battle.begin(a, b, start)
		for !ar.battle.over() {
			ar.battle.playCycle(ar.battle.turn)
		}
		results[i] = ar.battle.Result()
	}
	return nil
}
