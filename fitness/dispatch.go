package fitness

import (
	"context"
	"crypto/sha256"
	"runtime"
	"sync"
)

// A Task is a piece of work for one core. Its answer is a pure function of it.
type Task struct {
	Data   []byte
	Shared []*Shared
}

// Shared is bytes that many tasks have, and that a worker therefore need be sent only once.
// It never changes.
type Shared struct {
	Digest Digest
	Data   []byte
}

// A Digest tells shared bytes from all others.
type Digest [16]byte

// Share works out the digest of some bytes.
func Share(data []byte) *Shared {
	sum := sha256.Sum256(data)
	return &Shared{Digest(sum[:]), data}
}

// A TaskFunc answers a task on the goroutine that calls it, and counts its battles. It is safe
// for concurrent use.
type TaskFunc = func(ctx context.Context, task Task) (answer []byte, battles int, err error)

// A Dispatch has tasks answered, here or elsewhere. It is safe for concurrent use.
type Dispatch interface {
	// Send queues tasks behind all earlier ones, and returns at once. They are given up when ctx is done.
	Send(ctx context.Context, tasks []Task) Wait
	// Cores is how many tasks it can work on at once. No result depends on it.
	Cores() int
}

// A Wait gives the answers in the order of their tasks, once all are there. It need not be called.
type Wait = func() ([][]byte, error)

// Local is the dispatch for so many of this machine's cores, and at least one.
func Local(do TaskFunc, cores int) Dispatch { return &localDispatch{do: do, cores: max(cores, 1)} }

type localDispatch struct {
	do    TaskFunc
	cores int

	lock    sync.Mutex
	queue   []*sending // those with tasks that no core has taken
	working int
}

// A sending is the tasks of one call. Its dispatch's lock guards it.
type sending struct {
	ctx             context.Context
	end             context.CancelCauseFunc
	tasks           []Task
	answers         [][]byte
	taken, answered int
}

func (d *localDispatch) Cores() int { return d.cores }

func (d *localDispatch) Send(ctx context.Context, tasks []Task) Wait {
	if len(tasks) == 0 {
		return func() ([][]byte, error) { return nil, nil }
	}
	s := &sending{tasks: tasks, answers: make([][]byte, len(tasks))}
	s.ctx, s.end = context.WithCancelCause(ctx)
	d.lock.Lock()
	defer d.lock.Unlock()
	d.queue = append(d.queue, s)
	for range min(d.cores-d.working, len(tasks)) {
		d.working++
		go d.work()
	}
	return func() ([][]byte, error) {
		<-s.ctx.Done()
		d.lock.Lock()
		defer d.lock.Unlock()
		if s.answered < len(tasks) {
			return nil, context.Cause(s.ctx)
		}
		return s.answers, nil
	}
}

// work is one core, until the queue is empty.
func (d *localDispatch) work() {
	for s, index := d.take(); s != nil; s, index = d.take() {
		answer, _, err := d.do(s.ctx, s.tasks[index])
		d.lock.Lock()
		if err == nil {
			s.answers[index], s.answered = answer, s.answered+1
		}
		isOver := err != nil || s.answered == len(s.tasks)
		d.lock.Unlock()
		if isOver {
			s.end(err)
			runtime.Gosched() // every core is busy, and whoever waits has the next tasks
		}
	}
}

func (d *localDispatch) take() (*sending, int) {
	d.lock.Lock()
	defer d.lock.Unlock()
	for ; len(d.queue) > 0; d.queue[0], d.queue = nil, d.queue[1:] {
		if s := d.queue[0]; s.taken < len(s.tasks) && s.ctx.Err() == nil {
			s.taken++
			return s, s.taken - 1
		}
	}
	d.working--
	return nil, 0
}
