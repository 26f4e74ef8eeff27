package cluster

import (
	"bytes"
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// A call is the tasks of one [Runner.Send].
type call struct {
	setup *fitness.Shared
	local fitness.TaskFunc
	ctx   context.Context
	end   context.CancelCauseFunc

	tasks   []task
	answers [][]byte
	taken   int // the first tasks, which are in a job or on one of the run's own cores
	open    int // tasks with no answer
}

type task struct {
	fitness.Task
	call  *call
	index int

	isAnswered bool
	offer      *offer             // set if it is in a job
	stopOwn    context.CancelFunc // set once one of the run's own cores has it
}

// Send is that of a [fitness.Dispatch]. The run's own cores call local, and workers call
// what their [Worker.Prepare] makes of the setup. Both must give the same answer to a task every
// time, and return soon after their context is done. The setup and the tasks must not change afterwards.
func (r *Runner) Send(ctx context.Context, setup []byte, local fitness.TaskFunc, tasks []fitness.Task) fitness.Wait {
	if len(tasks) == 0 {
		return func() ([][]byte, error) { return nil, nil }
	}
	c := &call{local: local, tasks: make([]task, len(tasks)), answers: make([][]byte, len(tasks)), open: len(tasks)}
	c.ctx, c.end = context.WithCancelCause(ctx)
	for i := range tasks {
		c.tasks[i] = task{Task: tasks[i], call: c, index: i}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.ctx.Err() != nil {
		c.end(errClosed)
	}
	if !bytes.Equal(setup, r.lastSetup.Data) { // which reads nothing if they are the same slice
		r.lastSetup = fitness.Share(setup)
	}
	c.setup, r.calls = r.lastSetup, append(r.calls, c)
	context.AfterFunc(c.ctx, func() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.calls = slices.DeleteFunc(r.calls, func(other *call) bool { return other == c })
	})
	r.startOwnCores()
	r.fillQueue()
	return func() ([][]byte, error) {
		<-c.ctx.Done()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if c.open > 0 {
			return nil, context.Cause(c.ctx)
		}
		return c.answers, nil
	}
}

// nextCall gives the oldest call with a task that no one has taken, or nil.
func (r *Runner) nextCall() *call {
	for _, c := range r.calls {
		if c.taken < len(c.tasks) && c.ctx.Err() == nil {
			return c
		}
	}
	return nil
}

// take hands out the next tasks.
func (c *call) take(count int) []task {
	c.taken += count
	return c.tasks[c.taken-count : c.taken]
}

// record keeps a task's answer if it is the first, and stops whoever else plays it.
func (t *task) record(answer []byte) {
	if t.isAnswered {
		return
	}
	c := t.call
	t.isAnswered, c.answers[t.index] = true, answer
	if t.stopOwn != nil {
		t.stopOwn()
	}
	if o := t.offer; o != nil {
		if o.open--; o.open == 0 {
			o.cancel()
		}
	}
	if c.open--; c.open == 0 {
		c.end(nil)
	}
}
