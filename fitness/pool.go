package fitness

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/evolve/evolve/sim"
)

// A Runner plays battles, here or elsewhere. Its answers follow the order of
// what was asked, and depend on nothing else.
type Runner interface {
	Race(ctx context.Context, heat Heat) ([]Verdict, error)
	Play(ctx context.Context, bouts []Bout) ([][]sim.Result, error)
}

// A Pool is the [Runner] for this machine's cores. Concurrent calls share them.
type Pool struct {
	idle chan *worker
}

// A worker is one arena, and the scratch memory that goes with it.
type worker struct {
	game    sim.Game
	arena   sim.Arena
	spreads *spreads
	starts  []int
}

// NewPool makes a pool that plays on at most so many goroutines at a time,
// and on at least one.
func NewPool(game sim.Game, workers int) *Pool {
	workers = max(workers, 1)
	pool := &Pool{idle: make(chan *worker, workers)}
	spreads := new(spreads)
	for range workers {
		pool.idle <- &worker{game: game, spreads: spreads}
	}
	return pool
}

// Play implements [Runner].
func (p *Pool) Play(ctx context.Context, bouts []Bout) ([][]sim.Result, error) {
	results := make([][]sim.Result, len(bouts))
	return results, p.share(ctx, len(bouts), func(w *worker, i int) error {
		results[i] = make([]sim.Result, bouts[i].To-bouts[i].From)
		return w.play(ctx, bouts[i], results[i])
	})
}

// share does tasks 0 to count-1 on whichever workers are idle.
func (p *Pool) share(ctx context.Context, count int, do func(w *worker, task int) error) error {
	var group errgroup.Group
	var next atomic.Int64
	for range min(count, cap(p.idle)) {
		group.Go(func() error {
			w := <-p.idle
			defer func() { p.idle <- w }()
			if w.arena == nil {
				w.arena = w.game.NewArena()
			}
			for ctx.Err() == nil {
				task := int(next.Add(1)) - 1
				if task >= count {
					return nil
				}
				if err := do(w, task); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (w *worker) play(ctx context.Context, bout Bout, results []sim.Result) error {
	w.starts = w.spreads.appendStarts(w.starts[:0], w.game, bout)
	return w.arena.Play(ctx, bout.A, bout.B, w.starts, results)
}
