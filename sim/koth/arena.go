//go:build cgo && !purego

package koth

import (
	"context"
	"fmt"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth/internal/kernel"
)

// An arena hands battles to the kernel, a few at a time.
type arena struct {
	*profiler
	game   *Game
	kernel *kernel.Arena
	batch  []kernel.Start
}

// NewArena sets up the memory for any number of battles on one goroutine.
func (g *Game) NewArena() sim.Arena {
	// The kernel cannot be interrupted, so this bounds the wait for a cancel.
	const cyclesPerBatch, largestBatch = 4 << 20, 128
	return &arena{
		profiler: newProfiler(g.rules),
		game:     g,
		kernel:   kernel.New(g.rules.CoreSize, g.rules.Cycles),
		batch:    make([]kernel.Start, min(largestBatch, cyclesPerBatch/g.rules.Cycles)),
	}
}

func (ar *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	count := ar.game.Starts(a, b)
	for len(starts) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		batch := ar.batch[:min(len(starts), len(ar.batch))]
		for i := range batch {
			if starts[i] < 0 || starts[i] >= count {
				// C would write outside the core.
				panic(fmt.Sprintf("koth: start %d of a pair that has %d", starts[i], count))
			}
			offset, first := place(a, starts[i])
			batch[i] = kernel.Start{Offset: uint16(offset), First: uint8(first)}
		}
		ar.kernel.Play(a.Code(), b.Code(), batch)
		for i, played := range batch {
			results[i] = sim.Result{Outcome: sim.Outcome(played.Outcome)}
		}
		starts, results = starts[len(batch):], results[len(batch):]
	}
	return nil
}
