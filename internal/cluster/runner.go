package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/fitness"
)

// A Runner shares a run's tasks with the workers on a NATS server. It is safe for concurrent use.
type Runner struct {
	link      *Link
	id        string
	limits    limits
	began     time.Time
	presences *nats.Subscription
	ctx       context.Context // done once it is closed
	stop      context.CancelFunc
	upkeep    sync.WaitGroup

	// The mutex guards the rest, with all calls, members and sessions. Nothing is published under it.
	mutex       sync.Mutex
	calls       []*call // the open ones, oldest first
	lastCall    int
	lastSetup   *fitness.Shared
	own         pace
	ownBusy     int
	members     map[string]*member
	lastSession int64
	redeal      *time.Timer
	answered    int64
	saidWaiting bool
}

// limits are how long a run waits for what, and how much it has a worker keep.
type limits struct {
	beat   time.Duration // between roll calls, and of a worker's rest after a fault
	missed int           // the most roll calls that a worker may miss
	late   time.Duration // the least time before a second worker gets a task
	faulty time.Duration // of nothing but faults, after which a run with no cores gives up
	shared int           // bytes, beside the setup
}

func defaultLimits() limits {
	return limits{beat: 500 * time.Millisecond, missed: 8, late: 10 * time.Millisecond, faulty: 8 * time.Second, shared: 64 << 20}
}

// NewRunner opens a run on a server. It plays on so many of this machine's cores too,
// which may be none.
func NewRunner(link *Link, cores int) (*Runner, error) {
	return newRunner(link, cores, defaultLimits())
}

func newRunner(link *Link, cores int, limits limits) (*Runner, error) {
	if cores < 0 {
		return nil, errors.New("a run cannot play on a negative number of cores")
	}
	r := &Runner{
		link: link, id: newID(), limits: limits, began: time.Now(),
		lastSetup: fitness.Share(nil), own: pace{cores: cores}, members: map[string]*member{},
	}
	r.ctx, r.stop = context.WithCancel(context.Background())
	var err error
	if r.presences, err = link.conn.Subscribe(presenceSubject(r.id), r.takePresence); err != nil {
		r.stop()
		return nil, err
	}
	r.upkeep.Go(r.callRolls)
	return r, nil
}

var errClosed = errors.New("the run's share in the cluster has ended")

// Close releases the workers, and ends the open calls. It leaves the link open.
func (r *Runner) Close() {
	r.stop()
	r.upkeep.Wait()
	unsubscribe(r.presences)
	r.announce(announcement{Ended: true})
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, c := range r.calls {
		c.end(errClosed)
	}
	for _, m := range r.members {
		r.endSession(m)
	}
}

func (r *Runner) callRolls() {
	for r.ctx.Err() == nil {
		r.announce(announcement{})
		select {
		case <-time.After(r.limits.beat):
			r.review()
		case <-r.ctx.Done():
		}
	}
}

// announce may fail to arrive: the next roll call, or its absence, says the same.
func (r *Runner) announce(a announcement) {
	a.Run, a.Build, a.Clock = r.id, r.link.build, time.Since(r.began)
	_ = r.link.conn.Publish(rollCallSubject, asJSON(a))
}

// review sees to all that only the passing of time brings about.
func (r *Runner) review() {
	var broken error
	if r.link.conn.IsClosed() {
		broken = r.link.broken()
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.age()
	isWaiting := r.allCores() == 0 && len(r.calls) > 0
	if isWaiting && !r.saidWaiting {
		r.link.notice("waiting for a worker to join at " + r.link.address)
	}
	r.saidWaiting = isWaiting
	if r.own.cores == 0 && broken != nil {
		for _, c := range r.calls {
			c.end(broken)
		}
	}
	r.deal()
}
