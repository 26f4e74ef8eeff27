package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/evolve/evolve/internal/text"
)

// A service is a worker's play for one run.
type service struct {
	shift    *shift
	link     *Link
	run      string
	versions versions // the run's
	ctx      context.Context
	stop     context.CancelFunc
	silence  time.Duration            // since the last roll call
	presence atomic.Pointer[presence] // nil until it knows whether it can serve
	calls    calls

	stock   *stock
	pool    *relay
	held    sync.Map   // the jetstream.Msg of each job in hand
	sending sync.Mutex // keeps the pieces of an answer together
}

const (
	// pullWait is how long a request for a job stands. One that a restarted
	// server has forgotten is noticed only after it.
	pullWait   = 2 * time.Second
	retryPause = 100 * time.Millisecond
)

func newService(ctx context.Context, s *shift, a announcement) *service {
	service := &service{shift: s, link: s.link, run: a.Run, versions: a.Versions, calls: calls{over: a.Over}}
	service.ctx, service.stop = context.WithCancel(ctx)
	return service
}

func (s *service) serve() {
	queue, err := s.prepare()
	for errors.Is(err, errUnavailable) && s.ctx.Err() == nil {
		pause(s.ctx, retryPause)
		queue, err = s.prepare()
	}
	if s.ctx.Err() != nil {
		return
	}
	if err != nil {
		s.link.notice(fmt.Sprintf("cannot serve run %s: %s", s.run, text.Line(err.Error())))
		s.presence.Store(&presence{Refusal: err.Error()})
		s.answerRollCall()
		return
	}
	if transcripts, err := s.link.conn.Subscribe(s.pool.subject, s.pool.take); err == nil {
		defer func() { _ = transcripts.Unsubscribe() }()
	}
	s.link.notice("serving run " + s.run)
	s.presence.Store(&presence{})
	s.answerRollCall()
	var hands sync.WaitGroup
	for range jobsHeld(s.shift.Cores) {
		hands.Go(func() { s.pull(queue) })
	}
	every(s.ctx, queue.CachedInfo().Config.AckWait/4, s.renewLeases)
	hands.Wait()
}

// prepare sets up the run's game, and finds its queue.
func (s *service) prepare() (jetstream.Consumer, error) {
	if s.versions != ownVersions() {
		return nil, fmt.Errorf("it has %v, and this worker has %v: use the same release on every machine", s.versions, ownVersions())
	}
	queue, err := s.link.findQueue(s.ctx, s.run)
	if err != nil {
		return nil, errUnavailable
	}
	var rules []byte
	packed, err := s.fetch(rulesName)
	if err == nil {
		err = unpack(packed, func(w *wire) { w.bytes(&rules) })
	}
	if err != nil {
		return nil, fmt.Errorf("reading the rules: %w", err)
	}
	game, err := s.shift.Open(rules)
	if err != nil {
		return nil, fmt.Errorf("setting up the rules: %w", err)
	}
	s.stock, s.pool = newStock(game, s.fetch), newRelay(s.link.conn, s.run, game, s.shift.Cores)
	return queue, nil
}

func (s *service) fetch(name string) ([]byte, error) { return fetch(s.ctx, s.link.conn, s.run, name) }

func (s *service) answerRollCall() {
	if p := s.presence.Load(); p != nil {
		s.shift.tell(s.run, *p)
	}
}

func (s *service) renewLeases() {
	for message := range s.held.Range {
		_ = message.(jetstream.Msg).InProgress() // at worst the job is played twice
	}
}

// pull takes one job after another. Every error in that passes, or ends the
// link or the run.
func (s *service) pull(queue jetstream.Consumer) {
	for s.ctx.Err() == nil {
		ctx, cancel := context.WithTimeout(s.ctx, pullWait)
		message, err := queue.Next(jetstream.FetchContext(ctx))
		cancel()
		if err == nil {
			s.held.Store(message, nil)
			s.handle(message)
			s.held.Delete(message)
		} else if !errors.Is(err, nats.ErrTimeout) {
			pause(s.ctx, retryPause)
		}
	}
}

// handle ignores the errors of what it sends, since a job whose end the server
// does not hear of is delivered again.
func (s *service) handle(message jetstream.Msg) {
	var t ticket
	var a answer
	var took time.Duration
	err := unpack(message.Data(), t.describe)
	if err == nil {
		a, took, err = s.play(t)
	}
	switch {
	case err == nil:
		// On one connection, the acknowledgement cannot arrive without the result.
		if s.send(report{Job: t.Job, Took: took}, packAnswer(a)) == nil {
			_ = message.Ack()
		}
	case s.ctx.Err() != nil:
		_ = message.Nak()
	case errors.Is(err, context.Canceled):
		_ = message.Ack() // its call is over
	case errors.Is(err, errUnavailable):
		_ = message.NakWithDelay(retryPause)
	default:
		s.link.notice(fmt.Sprintf("run %s has a malformed job: %s", s.run, text.Line(err.Error())))
		_ = s.send(report{Failure: text.Clip("it is malformed: "+err.Error(), 200)}, nil)
		_ = message.Term()
	}
}

func (s *service) play(t ticket) (a answer, took time.Duration, err error) {
	ctx, done := s.calls.join(s.ctx, t.Call)
	defer done()
	if err = ctx.Err(); err == nil && len(t.Task) == 0 {
		t.Task, err = s.fetch(taskName(t.Job))
	}
	if err != nil {
		return a, 0, err
	}
	task, err := unpackTask(t.Task, s.stock.game, form{decode: s.stock.warrior, findHill: s.stock.hill})
	if err != nil {
		return a, 0, err
	}
	s.shift.gate.enter(s.run)
	defer s.shift.gate.leave()
	began := time.Now()
	a, err = task.play(ctx, s.pool)
	return a, time.Since(began), err
}

// send reports a packed answer, in as many pieces as it takes.
func (s *service) send(r report, packed []byte) error {
	s.sending.Lock()
	defer s.sending.Unlock()
	r.Worker = s.shift.id
	for {
		r.Answer = pieceOf(packed, r.Answer.end(), room(s.link.conn))
		if err := s.link.conn.Publish(resultSubject(s.run), pack(r.describe)); err != nil || r.Answer.last() {
			return err
		}
	}
}

// calls cancels the jobs of a run's calls that are over.
type calls struct {
	mutex   sync.Mutex
	over    int64
	playing map[*context.CancelFunc]int64
}

// join gives the context for a job of a call, and the function that releases it.
func (c *calls) join(ctx context.Context, call int64) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.playing == nil {
		c.playing = map[*context.CancelFunc]int64{}
	}
	if c.playing[&cancel] = call; call <= c.over {
		cancel()
	}
	return ctx, func() {
		cancel()
		c.mutex.Lock()
		defer c.mutex.Unlock()
		delete(c.playing, &cancel)
	}
}

func (c *calls) endThrough(over int64) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.over = max(c.over, over)
	for cancel, call := range c.playing {
		if call <= c.over {
			(*cancel)()
		}
	}
}
