package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fxamacker/cbor/v2"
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
	s.worker.link.notice("serving run " + s.queue.run)
	s.presence.Store(&presence{})
	s.tell(presence{})
	s.pull(consumer.CachedInfo().Config.AckWait)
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
	_ = w.link.conn.Publish(presenceSubject(s.queue.run), asJSON(p))
}

// pull asks for jobs only for the cores that are free, so no job waits behind another.
func (s *service) pull(lease time.Duration) {
	puller, subscription, err := s.queue.newPuller(s.worker.Cores)
	if err != nil {
		return // the link has given up, which ends the worker
	}
	defer unsubscribe(subscription)
	var busy atomic.Int64
	freed := make(chan struct{}, 1)
	take := func(message *nats.Msg) {
		busy.Add(1)
		free := sync.OnceFunc(func() {
			busy.Add(-1)
			select {
			case freed <- struct{}{}:
			default:
			}
		})
		s.worker.serving.Go(func() { s.handle(message, lease, free) })
	}
	for s.ctx.Err() == nil {
		if free := s.worker.Cores - int(busy.Load()); free > 0 {
			puller.pull(s.ctx, free, take)
			continue
		}
		select {
		case <-freed:
		case <-s.ctx.Done():
		}
	}
}

// handle ignores the errors of what it sends, since a job whose end the server
// does not hear of is delivered again. It frees its core before it sends the result.
func (s *service) handle(message *nats.Msg, lease time.Duration, freeCore func()) {
	defer freeCore()
	link := s.worker.link
	var j job
	if cbor.Unmarshal(message.Data, &j) != nil || !validID(j.ID) {
		link.noticeOnce("run " + s.queue.run + " has a malformed job")
		_ = message.Term()
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	withdrawal, err := link.conn.Subscribe(withdrawnSubject(s.queue.run, j.ID), func(*nats.Msg) { cancel() })
	if err == nil {
		defer unsubscribe(withdrawal)
	}
	go every(ctx, lease/4, func() { _ = message.InProgress() })

	res, err := s.play(ctx, j)
	if errors.Is(err, errUnfit) {
		s.refuse(err.Error())
	} else if err != nil && ctx.Err() == nil {
		res.Failure = text.Clip(text.Line(err.Error()), 200)
		link.noticeOnce(fmt.Sprintf("could not play a job of run %s: %s", s.queue.run, res.Failure))
	}
	freeCore()
	sent := ctx.Err() == nil && link.publish(ctx, resultSubject(s.queue.run, j.ID), asCBOR(res)) == nil
	if !sent && s.ctx.Err() != nil {
		_ = message.Nak()
	} else if sent || ctx.Err() != nil {
		_ = message.Ack()
	}
}

func (s *service) play(ctx context.Context, j job) (result, error) {
	res := result{Worker: s.worker.id}
	// A setup is worth having even if this job is withdrawn first.
	do, err := s.worker.taskFunc(s.ctx, s.queue, j.Setup)
	if err != nil {
		return res, err
	}
	task, err := s.queue.unpack(ctx, j.Task)
	if err != nil {
		return res, err
	}
	select {
	case s.worker.busyCores <- struct{}{}: // waits only while it serves several runs
		defer func() { <-s.worker.busyCores }()
	case <-ctx.Done():
		return res, ctx.Err()
	}
	answer, battles, err := do(ctx, task)
	if err != nil {
		return res, err
	}
	res.Battles = int64(battles)
	if res.Answer, err = s.queue.pack(ctx, answer); err != nil {
		return res, fmt.Errorf("the NATS server would not take its answer: %w", err)
	}
	return res, nil
}
