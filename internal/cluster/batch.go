package cluster

import (
	"cmp"
	"context"
	"hash/maphash"
	"sync"
	"sync/atomic"
	"time"
)

// A TaskFunc answers a task, and counts its battles. It is safe for concurrent use.
type TaskFunc = func(ctx context.Context, task []byte) (answer []byte, battles int, err error)

// A batch is the tasks of one call.
type batch struct {
	setup []byte
	local TaskFunc

	tasks      []task
	answers    [][]byte
	setupHash  uint64
	sent       bool // guarded by Runner.storing
	end        context.CancelCauseFunc
	handedOut  atomic.Int64 // the tasks before this one
	unanswered atomic.Int64
}

type task struct {
	data            []byte
	ctx             context.Context // done once its answer is no longer wanted
	cancel          context.CancelFunc
	local, answered atomic.Bool
}

// run has every task answered, here or by workers.
func (r *Runner) run(caller context.Context, b *batch, tasks [][]byte) ([][]byte, error) {
	if err := r.turn.Acquire(caller, 1); err != nil {
		return nil, err
	}
	defer r.turn.Release(1)
	ctx, end := context.WithCancelCause(caller)
	defer end(nil)
	b.end, b.setupHash = end, maphash.Bytes(r.hashSeed, b.setup)
	b.tasks, b.answers = make([]task, len(tasks)), make([][]byte, len(tasks))
	for i := range tasks {
		b.tasks[i].data = tasks[i]
		b.tasks[i].ctx, b.tasks[i].cancel = context.WithCancel(ctx)
	}
	b.unanswered.Store(int64(len(tasks)))

	var running sync.WaitGroup
	for range r.cores {
		first := b.next()
		running.Go(func() { b.playLocal(first) })
	}
	// Each core of a worker has one task to play, and one waiting on the server.
	// Nothing tells of a worker that joins, so this looks again now and then.
	offered, offerEnded := 0, make(chan struct{}, len(tasks))
	for b.unanswered.Load() > 0 && ctx.Err() == nil {
		for ; offered < 2*r.roster.cores() && b.handedOut.Load() < int64(len(tasks)); offered++ {
			index := b.next()
			running.Go(func() {
				r.offer(caller, b, index)
				offerEnded <- struct{}{}
			})
		}
		select {
		case <-offerEnded:
			offered--
		case <-time.After(r.timing.beat / 4):
			r.checkWaiting(b)
		case <-ctx.Done():
		}
	}
	running.Wait()
	if b.unanswered.Load() > 0 {
		return nil, cmp.Or(caller.Err(), context.Cause(ctx))
	}
	return b.answers, nil
}

// next hands out a task. Past the last one, there are none.
func (b *batch) next() int { return int(b.handedOut.Add(1)) - 1 }

// playLocal is the work of one of the run's own cores. Once every task is handed
// out it takes the workers', from the newest, which is the least likely to be started.
func (b *batch) playLocal(first int) {
	for index := first; index < len(b.tasks); index = b.next() {
		b.playIfOpen(index)
	}
	for fromEnd := range len(b.tasks) {
		b.playIfOpen(len(b.tasks) - 1 - fromEnd)
	}
}

func (b *batch) playIfOpen(index int) {
	t := &b.tasks[index]
	if t.ctx.Err() != nil || t.local.Swap(true) {
		return
	}
	answer, _, err := b.local(t.ctx, t.data)
	switch {
	case t.ctx.Err() != nil: // a worker was first, or the batch is over
	case err != nil:
		b.end(err)
	default:
		b.record(index, answer)
	}
}

// record keeps a task's answer if it is the first, and says whether it was.
func (b *batch) record(index int, answer []byte) bool {
	if b.tasks[index].answered.Swap(true) {
		return false
	}
	b.tasks[index].cancel()
	b.answers[index] = answer
	if b.unanswered.Add(-1) == 0 {
		b.end(nil)
	}
	return true
}
