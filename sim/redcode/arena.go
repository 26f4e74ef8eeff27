package redcode

import (
	"context"
	"math"

	"github.com/evolve/evolve/sim"
)

// A player plays a pair's starts in the order given, on the P-space that it was
// made with. The kernel is one, and the plain interpreter another.
type player interface {
	play(ctx context.Context, a, b *Warrior, starts []int, results []sim.Result) error
}

type arena struct {
	pspace   *pspace
	player   player
	profiler *profiler
}

// NewArena sets up the memory for any number of battles on one goroutine.
func (g *Game) NewArena() sim.Arena {
	memory := newPSpace(g.rules)
	return &arena{pspace: memory, player: newPlayer(g.rules, memory), profiler: newProfiler(g.rules)}
}

func (r *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	first, second := a.(*Warrior), b.(*Warrior)
	if inSeries(first, second) {
		r.pspace.reset(first, second)
	}
	return r.player.play(ctx, first, second, starts, results)
}

func (r *arena) Profile(warrior sim.Warrior) sim.Profile {
	return r.profiler.profile(warrior.(*Warrior))
}

func (m *machine) play(ctx context.Context, a, b *Warrior, starts []int, results []sim.Result) error {
	const cyclesPerLook = 1 << 16
	for i, start := range starts {
		for m.begin(a, b, start); !m.over(); m.playCycle() {
			if m.cycle%cyclesPerLook == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
		}
		m.pspace.record(m.outcome())
		results[i] = m.result()
	}
	return nil
}

// work is a battle's cost in turns, with an allowance for clearing the core. A tie
// counts in full even where the kernel proves it early, so that every path agrees.
func (r Rules) work(turns int64) uint32 {
	return uint32(min(turns+int64(16+r.CoreSize/16), math.MaxUint32))
}
