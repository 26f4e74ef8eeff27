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
	"github.com/evolve/evolve/sim"
)

// A Runner is the [fitness.Runner] that shares its work with the workers on a NATS
// server. Concurrent calls take turns.
type Runner struct {
	link   *Link
	id     string
	game   sim.Game
	pool   *relay
	cores  int // its own
	timing timing
	shelf  shelf
	roster roster

	subscriptions []*nats.Subscription
	stop          context.CancelFunc
	chores        sync.WaitGroup
	joined, lost  signal // a worker; the jobs in the queue
	complaints    sync.Map

	current atomic.Pointer[call]
	over    atomic.Int64 // the last call that has ended

	turn                 chan struct{} // held by a call, and guards the rest
	jobs                 int64
	shelvedHill          string
	entryCost, startCost cost
}

// timing is how long a run waits for what.
type timing struct {
	beat    time.Duration // between roll calls
	lease   time.Duration // after which the server gives a silent worker's job to another
	overdue time.Duration // after which a job is queued again, even if its lease is kept
}

// NewRunner opens a run on a server. Rules are whatever its workers' [Worker.Open]
// needs to set up the same game. It plays on so many of this machine's cores
// too, which may be none.
func NewRunner(ctx context.Context, link *Link, game sim.Game, rules []byte, cores int) (*Runner, error) {
	return newRunner(ctx, link, game, rules, cores, timing{beat: 500 * time.Millisecond, lease: 4 * time.Second, overdue: 20 * time.Second})
}

func newRunner(ctx context.Context, link *Link, game sim.Game, rules []byte, cores int, timing timing) (*Runner, error) {
	r := &Runner{
		link: link, id: newID(), game: game, cores: cores, timing: timing,
		shelf: shelf{conn: link.conn}, roster: roster{notice: link.notice, members: map[string]*member{}},
		joined: make(signal, 1), lost: make(signal, 1), turn: make(chan struct{}, 1),
	}
	r.pool = newRelay(link.conn, r.id, game, cores)
	r.shelf.items.Store(rulesName, pack(func(w *wire) { w.bytes(&rules) }))
	link.sweep(ctx)
	err := errors.Join(
		r.subscribe(shelfSubject(r.id), r.shelf.serve),
		r.subscribe(presenceSubject(r.id), r.takePresence),
		r.subscribe(resultSubject(r.id), r.takeReport))
	if err == nil && cores > 0 {
		err = r.subscribe(r.pool.subject, r.pool.take)
	}
	if err == nil {
		err = link.createQueue(ctx, r.id, timing.lease)
	}
	ctx, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	if err != nil {
		_ = r.Close() // the first error says more
		return nil, err
	}
	reconnects := link.conn.Stats().Reconnects
	r.chores.Go(func() { every(ctx, timing.beat, r.callRoll) })
	r.chores.Go(func() { every(ctx, timing.beat, func() { r.mendQueue(ctx, &reconnects) }) })
	return r, nil
}

// Race implements [fitness.Runner].
func (r *Runner) Race(ctx context.Context, heat fitness.Heat) ([]fitness.Verdict, error) {
	answer, err := r.share(ctx, task{racing: true, heat: heat}, &r.entryCost)
	return answer.verdicts, err
}

// Play implements [fitness.Runner].
func (r *Runner) Play(ctx context.Context, bouts []fitness.Bout) ([][]sim.Result, error) {
	answer, err := r.share(ctx, task{bouts: bouts}, &r.startCost)
	return answer.results, err
}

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
	r.chores.Wait()
	r.announce(announcement{Ended: true}, "")
	for _, subscription := range r.subscriptions {
		_ = subscription.Unsubscribe() // fails only on a closed link, which has none
	}
	return r.link.deleteQueue(context.Background(), r.id)
}

func (r *Runner) subscribe(subject string, handle nats.MsgHandler) error {
	subscription, err := r.link.conn.Subscribe(subject, handle)
	if err == nil {
		r.subscriptions = append(r.subscriptions, subscription)
	}
	return err
}

func (r *Runner) callRoll() {
	r.roster.age()
	r.announce(announcement{}, presenceSubject(r.id))
}

// announce may fail to arrive: the next roll call, or its absence, says the same.
func (r *Runner) announce(a announcement, replyTo string) {
	a.Run, a.Versions, a.Over = r.id, ownVersions(), r.over.Load()
	_ = r.link.conn.PublishMsg(&nats.Msg{Subject: rollCallSubject, Reply: replyTo, Data: asJSON(a)})
}

// mendQueue makes the queue again if the server has lost it.
func (r *Runner) mendQueue(ctx context.Context, reconnects *uint64) {
	latest := r.link.conn.Stats().Reconnects
	_, err := r.link.findQueue(ctx, r.id)
	missing := errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound)
	if missing {
		if err = r.link.createQueue(ctx, r.id, r.timing.lease); err != nil && ctx.Err() == nil {
			r.complain(err.Error())
		}
	}
	if err == nil && (missing || latest != *reconnects) {
		*reconnects = latest
		r.lost.raise()
	}
}

func (r *Runner) takePresence(message *nats.Msg) {
	var p presence
	switch {
	case len(message.Data) == 0: // the server's word that no one heard the roll call
	case json.Unmarshal(message.Data, &p) != nil:
		r.complain("a worker's answer to the roll call is malformed")
	case r.roster.mark(p):
		r.joined.raise()
	case p.Leaving:
		r.lost.raise() // it cannot hand back a job that was still on its way to it
	}
}

func (r *Runner) takeReport(message *nats.Msg) {
	var arrived arrival
	arrived.err = unpack(message.Data, arrived.describe)
	if c := r.current.Load(); c != nil {
		select {
		case c.arrivals <- arrived:
		case <-c.ended:
		}
	}
}

// complain gives notice of a fault once, however often it comes back.
func (r *Runner) complain(message string) {
	if _, known := r.complaints.LoadOrStore(message, nil); !known {
		r.link.notice(message)
	}
}

// A signal wakes one waiter, now or when it next looks.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// every does something now and after each period, until ctx is done.
func every(ctx context.Context, period time.Duration, do func()) {
	for ctx.Err() == nil {
		do()
		pause(ctx, period)
	}
}

func pause(ctx context.Context, period time.Duration) {
	select {
	case <-time.After(period):
	case <-ctx.Done():
	}
}
