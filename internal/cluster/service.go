package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A service is a worker's work for one run.
type service struct {
	worker  *connectedWorker
	run     string
	ctx     context.Context
	stop    context.CancelFunc
	silence time.Duration // since the last roll call
	lost    atomic.Int64  // see presence.Lost
	refusal atomic.Value  // a string
}

// startServing listens for jobs before it returns, so that the run may be told at once.
func (c *connectedWorker) startServing(ctx context.Context, a announcement) *service {
	s := &service{worker: c, run: a.Run}
	s.ctx, s.stop = context.WithCancel(ctx)
	if a.Build != c.link.build {
		s.refuse(buildMismatch(a.Build, c.link.build))
		return s
	}
	frames := make(chan *nats.Msg, 1<<14)
	subscription, err := c.link.conn.ChanSubscribe(jobSubject(s.run, c.id), frames)
	if err != nil {
		return s // the link has given up, which ends the worker
	}
	c.link.notice("serving run " + s.run)
	c.serving.Go(func() {
		defer unsubscribe(subscription)
		s.serve(frames)
	})
	return s
}

// serve follows the run's latest session.
func (s *service) serve(frames <-chan *nats.Msg) {
	h := s.newHand(0)
	h.end() // the run counts from 1
	for {
		var f frame
		var err error
		select {
		case message := <-frames:
			err = cbor.Unmarshal(message.Data, &f)
		case <-s.ctx.Done():
			return
		}
		if err == nil && f.Session > h.stream.session {
			h.end()
			h = s.newHand(f.Session)
		}
		if err == nil && f.Session == h.stream.session && h.ctx.Err() == nil {
			err = h.takeFrame(f)
		}
		switch {
		case err == nil, s.ctx.Err() != nil:
			continue
		case errors.Is(err, errUnfit):
			s.refuse(err.Error())
		case !errors.Is(err, errGap):
			s.worker.link.noticeOnce("run " + s.run + " has a malformed job")
		}
		h.end()
		s.lost.Store(h.stream.session)
		s.tell(presence{})
	}
}

// refuse stops playing for the run. Each later presence says why.
func (s *service) refuse(reason string) {
	s.stop()
	s.worker.link.noticeOnce(fmt.Sprintf("cannot serve run %s: %s", s.run, text.Line(reason)))
	s.refusal.Store(text.Clip(text.Line(reason), 300))
}

// tell may fail to arrive: the next roll call asks again.
func (s *service) tell(p presence) {
	w := s.worker
	p.Worker, p.Name, p.Cores, p.Build, p.Lost = w.id, w.Name, w.Cores, w.link.build, s.lost.Load()
	p.Refusal, _ = s.refusal.Load().(string)
	_ = w.link.conn.Publish(presenceSubject(s.run), asJSON(p))
}
