package cluster

import (
	"context"
	"slices"
)

// startOwnCores gives a task to each of the run's own cores that is idle.
func (r *Runner) startOwnCores() {
	for ; r.busyCores < r.cores; r.busyCores++ {
		ctx, t := r.takeOwn()
		if t == nil {
			return
		}
		go func() {
			for t != nil {
				ctx, t = r.playOwn(ctx, t)
			}
		}()
	}
}

// playOwn answers a task, and takes the core's next.
func (r *Runner) playOwn(ctx context.Context, t *task) (context.Context, *task) {
	answer, _, err := t.call.local(ctx, t.Task)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case ctx.Err() != nil: // a worker was first, or the call is over
	case err != nil:
		t.call.end(err)
	default:
		t.record(answer)
	}
	if ctx, t = r.takeOwn(); t == nil {
		r.busyCores--
	}
	return ctx, t
}

// takeOwn gives the oldest task that no one has, or else one that only workers have, or else nil.
func (r *Runner) takeOwn() (ctx context.Context, t *task) {
	if c := r.nextCall(); c != nil {
		t = &c.take(1)[0]
	} else if t = r.taskToReplay(); t == nil {
		return nil, nil
	}
	ctx, t.stopOwn = context.WithCancel(t.call.ctx)
	return ctx, t
}

// taskToReplay prefers the oldest call, since it is waited for, and in that the last
// task, as the least likely to be started.
func (r *Runner) taskToReplay() *task {
	for _, c := range r.calls {
		if c.ctx.Err() != nil {
			continue
		}
		for i := range slices.Backward(c.tasks) {
			if t := &c.tasks[i]; !t.isAnswered && t.stopOwn == nil {
				return t
			}
		}
	}
	return nil
}
