package cluster

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A service is a worker's work for one run.
type service struct {
	worker   *connectedWorker
	queue    *queue
	ctx      context.Context
	stop     context.CancelFunc
	silence  time.Duration            // since the last roll call
	presence atomic.Pointer[presence] // nil until it knows whether it can serve
	lease    time.Duration
	shared   *sharedStore
	opening  line

	mutex   sync.Mutex
	held    map[*heldJob]bool // those that are not yet played
	jobTime time.Duration     // their mean
	freed   chan struct{}
}

func (c *connectedWorker) newService(ctx context.Context, run string) *service {
	q := &queue{link: c.link, run: run}
	s := &service{worker: c, queue: q, shared: newSharedStore(q), held: map[*heldJob]bool{}, freed: make(chan struct{}, 1)}
	s.ctx, s.stop = context.WithCancel(ctx)
	return s
}

const retryPause = 100 * time.Millisecond

func (s *service) serve(runBuild string) {
	if own := s.worker.link.build; runBuild != own {
		s.refuse(buildMismatch(runBuild, own))
		return
	}
	consumer, err := s.queue.consumer(s.ctx)
	for err != nil {
		if !pause(s.ctx, retryPause) {
			return
		}
		consumer, err = s.queue.consumer(s.ctx)
	}
	s.lease = consumer.CachedInfo().Config.AckWait
	withdrawals, err := s.worker.link.conn.Subscribe(withdrawnSubject(s.queue.run, "*"), s.withdraw)
	if err != nil {
		return // the link has given up, which ends the worker
	}
	defer unsubscribe(withdrawals)
	s.worker.link.notice("serving run " + s.queue.run)
	s.presence.Store(&presence{})
	s.tell(presence{})
	s.queue.pullJobs(s.ctx, s.worker.Cores, s.room, s.freed, s.take)
}

// refuse stops playing for the run, and tells it why at each roll call.
func (s *service) refuse(reason string) {
	s.stop()
	s.worker.link.noticeOnce(fmt.Sprintf("cannot serve run %s: %s", s.queue.run, text.Line(reason)))
	p := presence{Refusal: text.Clip(text.Line(reason), 300)}
	s.presence.Store(&p)
	s.tell(p)
}

// tell may fail to arrive: the next roll call asks again.
func (s *service) tell(p presence) {
	w := s.worker
	p.Worker, p.Name, p.Cores, p.Build = w.id, w.Name, w.Cores, w.link.build
	_, p.Slots = s.room()
	_ = w.link.conn.Publish(presenceSubject(s.queue.run), asJSON(p))
}

// room gives how many more jobs it would hold, and how many in all.
func (s *service) room() (free, slots int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w := s.worker
	slots = w.Cores + spareJobs(w.Cores, w.link.uploads.roundTrip(), s.jobTime)
	return slots - len(s.held), slots
}

func (s *service) hold(h *heldJob) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.held[h] = true
}

// release frees a job's slot. Its time is 0 if it was not played.
func (s *service) release(h *heldJob, took time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.held, h)
	if took > 0 {
		s.jobTime = smooth(s.jobTime, took)
	}
	select {
	case s.freed <- struct{}{}:
	default:
	}
}

func (s *service) withdraw(message *nats.Msg) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for h := range s.held {
		if h.ID == jobOf(message.Subject) {
			h.cancel()
		}
	}
}
