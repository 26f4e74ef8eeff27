package fitness

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/evolve/evolve/sim"
)

// A Match is some battles of one pair. In a series, they are played in order, from empty memories.
type Match struct {
	A, B   sim.Warrior
	Starts []int
}

// A Runner plays battles, here or elsewhere. Its results follow the order of what was
// asked, and depend on nothing else.
type Runner interface {
	Play(ctx context.Context, matches []Match) ([][]sim.Result, error)
}

// A Pool is the [Runner] for this machine's cores. Concurrent calls share them.
type Pool struct {
	game sim.Game
	// idle has an arena for each core that is free, or nil for one that has not played yet.
	idle chan sim.Arena
}

// NewPool makes a pool that plays on at most so many goroutines at a time,
// and on at least one.
func NewPool(game sim.Game, cores int) *Pool {
	pool := &Pool{game: game, idle: make(chan sim.Arena, max(cores, 1))}
	for range cap(pool.idle) {
		pool.idle <- nil
	}
	return pool
}

// Play implements [Runner].
func (p *Pool) Play(ctx context.Context, matches []Match) ([][]sim.Result, error) {
	results := make([][]sim.Result, len(matches))
	var group errgroup.Group
	var taken atomic.Int64
	for range min(len(matches), cap(p.idle)) {
		group.Go(func() (err error) {
			arena := <-p.idle
			if arena == nil {
				arena = p.game.NewArena()
			}
			defer func() { p.idle <- arena }()
			for err == nil {
				i := int(taken.Add(1)) - 1
				if i >= len(matches) || ctx.Err() != nil {
					return ctx.Err()
				}
				results[i] = make([]sim.Result, len(matches[i].Starts))
				err = arena.Play(ctx, matches[i].A, matches[i].B, matches[i].Starts, results[i])
			}
			return err
		})
	}
	return results, group.Wait()
}
