package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/evolve/evolve/fitness"
)

// A Runner shares a run's tasks with the workers on a NATS server. It is safe for concurrent use.
type Runner struct {
	link   *Link
	id     string
	queue  *queue
	cores  int // its own
	timing timing
	roster roster

	subscriptions []*nats.Subscription
	ctx           context.Context // done once it is closed
	stop          context.CancelFunc
	running       sync.WaitGroup

	// The mutex guards these, and what changes in calls, tasks and offers.
	mutex       sync.Mutex
	calls       []*call // the open ones, oldest first
	lastSetup   *fitness.Shared
	busyCores   int
	offers      map[string]*offer // by job
	sending     line
	queued      *sharedCache    // what earlier jobs have carried
	taskTime    time.Duration   // the mean on workers, or 0
	epoch       context.Context // ended and replaced when queued jobs may be lost
	endEpoch    context.CancelFunc
	saidWaiting bool

	storing    sync.Mutex
	setups     map[fitness.Digest]string // the objects that hold them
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
		roster:    roster{notice: link.notice, build: link.build, members: map[string]*member{}},
		lastSetup: fitness.Share(nil), offers: map[string]*offer{}, queued: newSharedCache(sharedCounted), setups: map[fitness.Digest]string{},
	}
	r.ctx, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	r.epoch, r.endEpoch = context.WithCancel(r.ctx)
	link.deleteAbandoned(ctx)
	err := r.subscribe()
	if err == nil {
		err = r.queue.create(ctx, timing.lease)
	}
	if err != nil {
		_ = r.Close() // the first error says more
		return nil, err
	}
	reconnects := link.conn.Stats().Reconnects
	r.callRoll()
	r.running.Go(func() { every(r.ctx, timing.beat, r.callRoll) })
	r.running.Go(func() { every(r.ctx, timing.beat, r.checkWaiting) })
	r.running.Go(func() { every(r.ctx, timing.beat, func() { r.restoreQueue(r.ctx, &reconnects) }) })
	return r, nil
}

func (r *Runner) subscribe() error {
	for subject, handler := range map[string]nats.MsgHandler{
		presenceSubject(r.id): r.takePresence, resultSubject(r.id, "*"): r.routeResult, sharedSubject(r.id, "*"): r.supplyShared,
	} {
		subscription, err := r.link.conn.Subscribe(subject, handler)
		if err != nil {
			return err
		}
		r.subscriptions = append(r.subscriptions, subscription)
	}
	return nil
}

// Cores counts the run's own, and those of the workers that are present.
func (r *Runner) Cores() int {
	cores, _ := r.roster.capacity()
	return r.cores + cores
}

// Status may be called at any time, from any goroutine.
func (r *Runner) Status() Status {
	status := r.roster.status()
	status.Waiting = r.cores == 0 && len(status.Workers) == 0
	return status
}

var errClosed = errors.New("the run has left the cluster")

// Close ends the open calls, releases the workers, and takes all that the run has off the server. It
// leaves the link open.
func (r *Runner) Close() error {
	r.mutex.Lock()
	r.endCalls(errClosed)
	r.stop()
	r.mutex.Unlock()
	r.running.Wait()
	r.announce(announcement{Ended: true}, "")
	for _, subscription := range r.subscriptions {
		unsubscribe(subscription)
	}
	return r.queue.delete(context.Background())
}

func (r *Runner) endCalls(cause error) {
	for _, c := range r.calls {
		c.end(cause)
	}
}

func (r *Runner) checkWaiting() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	waiting := r.Status().Waiting && len(r.calls) > 0
	if waiting && !r.saidWaiting {
		r.link.notice("waiting for a worker to join at " + r.link.address)
	}
	r.saidWaiting = waiting
	if r.cores == 0 && r.link.conn.IsClosed() {
		r.endCalls(r.link.broken())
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
	default: // the worker may be new, or have more slots
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.fillQueue()
	}
}

func (r *Runner) resendJobs() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.endEpoch()
	r.epoch, r.endEpoch = context.WithCancel(r.ctx)
}

func (r *Runner) currentEpoch() context.Context {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.epoch
}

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
