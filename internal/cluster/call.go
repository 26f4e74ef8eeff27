package cluster

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/evolve/evolve/fitness"
)

// A call is the tasks of one [Runner.Send].
type call struct {
	number int
	setup  *fitness.Shared
	local  fitness.TaskFunc
	ctx    context.Context
	end    context.CancelCauseFunc

	tasks   []task
	answers [][]byte
	open    int // tasks with no answer
	next    int // before which no task is waiting

	// firstFault is the first since the run's count of answers reached answeredThen.
	firstFault   time.Time
	answeredThen int64
}

type task struct {
	fitness.Task
	id   taskID
	call *call

	isAnswered, isOwn bool
	holders           int       // workers
	dealt             time.Time // to the last of them
	stopOwn           func()    // set if one of the run's own cores races a worker for it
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
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.ctx.Err() != nil {
		c.end(errClosed)
	}
	if !bytes.Equal(setup, r.lastSetup.Data) { // which reads nothing if they are the same slice
		r.lastSetup = fitness.Share(setup)
	}
	r.lastCall++
	c.number, c.setup = r.lastCall, r.lastSetup
	for i := range tasks {
		c.tasks[i] = task{Task: tasks[i], id: taskID{Call: c.number, Index: i}, call: c}
	}
	r.calls = append(r.calls, c)
	context.AfterFunc(c.ctx, func() { r.retire(c) })
	r.deal()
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

// retire forgets a call that is over, and stops the workers that still have some of it.
func (r *Runner) retire(c *call) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.calls = slices.DeleteFunc(r.calls, func(other *call) bool { return other == c })
	for _, m := range r.members {
		if m.session != nil {
			m.session.withdraw(c)
		}
	}
}

// record keeps a task's answer if it is the first, and says whether it was.
func (t *task) record(answer []byte) bool {
	if t.isAnswered {
		return false
	}
	c := t.call
	t.isAnswered, c.answers[t.id.Index] = true, answer
	if t.stopOwn != nil {
		t.stopOwn()
	}
	if c.open--; c.open == 0 {
		c.end(nil)
	}
	return true
}

func (t *task) isWaiting() bool { return !t.isAnswered && !t.isOwn && t.holders == 0 }

// release takes it from a worker. With no answer and no other holder, it has its old place in the queue.
func (t *task) release() {
	if t.holders--; !t.isAnswered {
		t.call.next = min(t.call.next, t.id.Index)
	}
}

// nextWaiting gives the oldest task that no one has, or nil.
func (r *Runner) nextWaiting() *task {
	for _, c := range r.calls {
		for ; c.next < len(c.tasks) && c.ctx.Err() == nil; c.next++ {
			if t := &c.tasks[c.next]; t.isWaiting() {
				return t
			}
		}
	}
	return nil
}

// held yields the tasks that only workers have. The oldest call is first, since it is waited for,
// but its last task is before its first, as the least likely to be started.
func (r *Runner) held(yield func(*task) bool) {
	for _, c := range r.calls {
		if c.ctx.Err() != nil {
			continue
		}
		for i := range slices.Backward(c.tasks) {
			if t := &c.tasks[i]; !t.isAnswered && !t.isOwn && t.holders > 0 && !yield(t) {
				return
			}
		}
	}
}
