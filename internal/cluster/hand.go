package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
)

// A hand is a worker's end of a [session]: the tasks that it has been given, and their unsent results.
type hand struct {
	service *service
	stream  *stream[[]result, job]
	ctx     context.Context
	end     context.CancelFunc
	store   store

	mutex    sync.Mutex
	calls    map[int]*heldCall
	tasks    int
	results  []result
	isUrgent bool
	lastSent time.Time
}

// A heldCall is a hand's part of a call.
type heldCall struct {
	ctx      context.Context
	withdraw context.CancelFunc
	tasks    int
}

// resultPause is how long results gather, so that a message's cost is small beside their work.
const resultPause = 25 * time.Millisecond

// errUnfit marks a setup that this worker cannot use, however often it tries.
var errUnfit = errors.New("setting up the rules")

func (s *service) newHand(session int64) *hand {
	w := s.worker
	h := &hand{
		service: s, stream: newStream[[]result, job](w.link, resultSubject(s.run, w.id), session),
		store: store{kept: map[int]*fitness.Shared{}}, calls: map[int]*heldCall{},
	}
	h.ctx, h.end = context.WithCancel(s.ctx)
	w.serving.Go(func() { h.stream.send(h.ctx, h.dueResults) })
	return h
}

func (h *hand) takeFrame(f frame) error {
	j, err := h.stream.receive(f)
	if err != nil {
		return err
	}
	tasks, err := h.store.unpack(j)
	if err != nil {
		return err
	}
	players := make([]fitness.TaskFunc, len(tasks))
	for i, t := range tasks {
		if players[i], err = h.service.worker.taskFunc(t.setup); err != nil {
			return fmt.Errorf("%w: %w", errUnfit, err)
		}
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for i, t := range tasks {
		c := h.calls[t.id.Call]
		if c == nil {
			c = new(heldCall)
			c.ctx, c.withdraw = context.WithCancel(h.ctx)
			h.calls[t.id.Call] = c
		}
		c.tasks++
		h.tasks++
		h.service.worker.pool.add(func() { h.finish(c, h.play(c.ctx, players[i], t)) })
	}
	for _, number := range j.Withdrawn {
		if c := h.calls[number]; c != nil {
			c.withdraw()
		}
	}
	return nil
}

func (h *hand) play(ctx context.Context, do fitness.TaskFunc, t unpackedTask) result {
	if ctx.Err() != nil {
		return result{ID: t.id, IsWithdrawn: true}
	}
	began := time.Now()
	answer, battles, err := do(ctx, t.Task)
	res := result{ID: t.id, Took: time.Since(began)}
	switch {
	case ctx.Err() != nil:
		res.IsWithdrawn = true
	case err != nil:
		res.Failure = cmp.Or(text.Clip(text.Line(err.Error()), 200), "it gave no reason")
		h.service.worker.link.noticeOnce(fmt.Sprintf("could not play a job of run %s: %s", h.service.run, res.Failure))
	default:
		res.Answer, res.Battles = answer, battles
	}
	return res
}

// finish sends the results early if the run may be waiting for this one, or if the hand is running low.
func (h *hand) finish(c *heldCall, res result) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.results = append(h.results, res)
	h.tasks--
	if c.tasks--; c.tasks == 0 {
		c.withdraw()
		delete(h.calls, res.ID.Call)
	}
	h.isUrgent = h.isUrgent || c.tasks == 0 || 2*len(h.results) >= h.tasks
	if h.isDue() {
		h.stream.poke()
	}
}

func (h *hand) isDue() bool {
	return h.isUrgent || len(h.results) > 0 && time.Since(h.lastSent) >= resultPause
}

func (h *hand) dueResults() ([]result, bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !h.isDue() {
		return nil, false
	}
	results := h.results
	h.results, h.isUrgent, h.lastSent = nil, false, time.Now()
	return results, true
}
