package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
)

// A heldJob is a worker's side of a job.
type heldJob struct {
	job
	message *nats.Msg
	turn    turn
	ctx     context.Context
	cancel  context.CancelFunc
}

// take starts on a job. It is called in the order that they arrive.
func (s *service) take(message *nats.Msg) {
	h := &heldJob{message: message}
	if cbor.Unmarshal(message.Data, &h.job) != nil || !validID(h.ID) {
		s.worker.link.noticeOnce("run " + s.queue.run + " has a malformed job")
		_ = message.Term()
		return
	}
	h.turn = s.opening.next()
	h.ctx, h.cancel = context.WithCancel(s.ctx)
	s.hold(h)
	s.worker.serving.Go(func() { s.handle(h) })
}

// handle ignores the errors of what it sends, since a job whose end the server
// does not hear of is delivered again.
func (s *service) handle(h *heldJob) {
	defer h.cancel()
	link := s.worker.link
	go every(h.ctx, s.lease/4, func() { _ = h.message.InProgress() })
	res, err := s.play(h)
	s.release(h, res.Time)
	switch {
	case errors.Is(err, errWithdrawn):
		h.cancel()
	case errors.Is(err, errUnfit):
		s.refuse(err.Error())
	case err != nil && h.ctx.Err() == nil:
		res.Failure = text.Clip(text.Line(err.Error()), 200)
		link.noticeOnce(fmt.Sprintf("could not play a job of run %s: %s", s.queue.run, res.Failure))
	}
	acknowledge := func() { _ = h.message.Ack() }
	if h.ctx.Err() == nil && link.publish(h.ctx, resultSubject(s.queue.run, h.ID), asCBOR(res), acknowledge) == nil {
		return
	}
	if s.ctx.Err() != nil {
		_ = h.message.Nak()
	} else if h.ctx.Err() != nil {
		acknowledge()
		s.queue.remove(s.ctx, res.Answers.Object)
	}
}

func (s *service) play(h *heldJob) (result, error) {
	res := result{Worker: s.worker.id}
	do, tasks, err := s.open(h)
	played := make(chan outcome, 1)
	if err == nil {
		s.worker.pool.add(func() { played <- playTasks(h.ctx, do, tasks) })
	}
	h.turn.end()
	if err != nil {
		return res, err
	}
	select {
	case <-h.ctx.Done():
		return res, h.ctx.Err()
	case out := <-played:
		if out.err != nil {
			return res, out.err
		}
		res.Battles, res.Time = out.battles, out.time
		if res.Answers, err = s.queue.pack(h.ctx, out.answers); err != nil {
			return res, fmt.Errorf("the NATS server would not take its answer: %w", err)
		}
		return res, nil
	}
}

// open gets all that a job needs. It does so in the job's turn, so that it finds the shared bytes of
// earlier jobs, and reaches a core after them. Only a job that must ask the run lets later ones pass.
func (s *service) open(h *heldJob) (fitness.TaskFunc, []fitness.Task, error) {
	var b bundle
	err := s.queue.unpack(h.ctx, h.Bundle, &b)
	h.turn.wait()
	if err != nil {
		return nil, nil, err
	}
	found := sharedSet{}
	s.shared.keep(b.Carried, found)
	lacking := s.shared.lookUp(b.Shared, found)
	// A setup is worth having even if this job is withdrawn first.
	do, err := s.worker.taskFunc(s.ctx, s.queue, h.Setup)
	if err == nil && len(lacking) > 0 {
		h.turn.end()
		err = s.shared.fetch(h.ctx, h.ID, lacking, found)
	}
	if err != nil {
		return nil, nil, err
	}
	tasks, err := b.tasks(found)
	return do, tasks, err
}

// An outcome is what one core made of a job.
type outcome struct {
	answers [][]byte
	battles int64
	time    time.Duration
	err     error
}

func playTasks(ctx context.Context, do fitness.TaskFunc, tasks []fitness.Task) (out outcome) {
	began := time.Now()
	for _, task := range tasks {
		if err := ctx.Err(); err != nil {
			return outcome{err: err}
		}
		answer, battles, err := do(ctx, task)
		if err != nil {
			return outcome{err: err}
		}
		out.answers, out.battles = append(out.answers, answer), out.battles+int64(battles)
	}
	out.time = time.Since(began)
	return out
}
