package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"hash/maphash"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"
)

// A Runner shares a run's tasks with the workers on a NATS
// server. Concurrent calls take turns.
type Runner struct {
	link   *Link
	id     string
	queue  *queue
	cores  int // its own
	timing timing
	roster roster

	presences *nats.Subscription
	stop      context.CancelFunc
	upkeep    sync.WaitGroup
	lost      atomic.Pointer[chan struct{}] // closed and replaced when queued jobs may be lost

	turn        *semaphore.Weighted // held by a batch
	saidWaiting bool

	storing    sync.Mutex
	hashSeed   maphash.Seed
	setups     map[uint64]setupRef // those on the server, by a hash that is quicker than their digest
	setupsLost atomic.Bool
}

// timing is how long a run waits for what.
type timing struct {
	beat    time.Duration // between roll calls, and before a failed job is queued again
	lease   time.Duration // after which the server gives a silent worker's job to another
	overdue time.Duration // after which a job is queued again, even if its lease is kept
}

// NewRunner opens a run on a server. It plays on so many of this machine's cores too,
// which may be none.
func NewRunner(ctx context.Context, link *Link, cores int) (*Runner, error) {
	return newRunner(ctx, link, cores,
		timing{beat: 500 * time.Millisecond, lease: 4 * time.Second, overdue: 20 * time.Second})
}

func newRunner(ctx context.Context, link *Link, cores int, timing timing) (*Runner, error) {
	if cores < 0 {
		return nil, errors.New("a run cannot play on a negative number of cores")
	}
	id := newID()
	r := &Runner{
		link: link, id: id, queue: &queue{link: link, run: id}, cores: cores, timing: timing,
		roster: roster{notice: link.notice, build: link.build, members: map[string]*member{}},
		turn:   semaphore.NewWeighted(1), hashSeed: maphash.MakeSeed(), setups: map[uint64]setupRef{},
	}
	r.lost.Store(new(make(chan struct{})))
	link.deleteAbandoned(ctx)
	var err error
	r.presences, err = link.conn.Subscribe(presenceSubject(id), r.takePresence)
	if err == nil {
		err = r.queue.create(ctx, timing.lease)
	}
	ctx, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	if err != nil {
		_ = r.Close() // the first error says more
		return nil, err
	}
	reconnects := link.conn.Stats().Reconnects
	r.callRoll()
	r.upkeep.Go(func() { every(ctx, timing.beat, r.callRoll) })
	r.upkeep.Go(func() { every(ctx, timing.beat, func() { r.restoreQueue(ctx, &reconnects) }) })
	return r, nil
}

// Do gives the answers to tasks, in their order. The run's own cores call local,
// one goroutine for each, and workers call what their [Worker.Prepare] makes of the
// setup. Both must give the same answer to a task every time, and return soon
// after their context is done. Tasks are started in order, so a batch ends soonest
// if the long ones come first. Local must not call the Runner.
func (r *Runner) Do(ctx context.Context, setup []byte, local TaskFunc, tasks [][]byte) ([][]byte, error) {
	return r.run(ctx, &batch{setup: setup, local: local}, tasks)
}

// Cores counts the run's own, and those of the workers that are present.
func (r *Runner) Cores() int { return r.cores + r.roster.cores() }

// Status may be called at any time, from any goroutine.
func (r *Runner) Status() Status {
	status := r.roster.status()
	status.Waiting = r.cores == 0 && len(status.Workers) == 0
	return status
}

// Close releases the workers, and takes all that the run has off the server. It
// leaves the link open.
func (r *Runner) Close() error {
	r.stop()
	r.upkeep.Wait()
	r.announce(announcement{Ended: true}, "")
	unsubscribe(r.presences)
	return r.queue.delete(context.Background())
}

func (r *Runner) checkWaiting(b *batch) {
	waiting := r.Status().Waiting
	if waiting && !r.saidWaiting {
		r.link.notice("waiting for a worker to join at " + r.link.address)
	}
	r.saidWaiting = waiting
	if r.cores == 0 && r.link.conn.IsClosed() {
		b.end(r.link.broken())
	}
}

func (r *Runner) callRoll() {
	r.roster.age()
	r.announce(announcement{}, presenceSubject(r.id))
}

// announce may fail to arrive: the next roll call, or its absence, says the same.
func (r *Runner) announce(a announcement, replyTo string) {
	a.Run, a.Build = r.id, r.link.build
	_ = r.link.conn.PublishMsg(&nats.Msg{Subject: rollCallSubject, Reply: replyTo, Data: asJSON(a)})
}

// restoreQueue makes the queue again if the server has lost it.
func (r *Runner) restoreQueue(ctx context.Context, reconnects *uint64) {
	latest := r.link.conn.Stats().Reconnects
	_, err := r.queue.consumer(ctx)
	missing := errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound)
	if missing {
		err = r.queue.create(ctx, r.timing.lease)
		if err != nil && ctx.Err() == nil {
			r.link.noticeOnce(err.Error())
		}
	}
	if err == nil && (missing || latest != *reconnects) {
		*reconnects = latest
		r.setupsLost.Store(true)
		r.resendJobs()
	}
}

func (r *Runner) takePresence(message *nats.Msg) {
	var p presence
	switch {
	case len(message.Data) == 0:
		// Another run asks whether this one lives, or no one heard the roll call.
		_ = message.Respond(nil)
	case json.Unmarshal(message.Data, &p) != nil:
		r.link.noticeOnce("a worker's reply to the roll call is malformed")
	case r.roster.mark(p):
		r.resendJobs()
	}
}

func (r *Runner) resendJobs() { close(*r.lost.Swap(new(make(chan struct{})))) }

// every does something after each period, until ctx is done.
func every(ctx context.Context, period time.Duration, do func()) {
	for pause(ctx, period) {
		do()
	}
}

// pause says whether the period passed before ctx was done.
func pause(ctx context.Context, period time.Duration) bool {
	select {
	case <-time.After(period):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
