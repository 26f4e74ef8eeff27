package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A session is a run's dealings with one worker, for as long as no message between them is lost.
type session struct {
	stream *stream[job, []result]
	end    context.CancelFunc
	// hand is the tasks whose results are still to come, wanted or not.
	hand map[taskID]*task
	// These make the next job.
	unsent    []*task
	withdrawn []int
}

// beginSession starts afresh with a worker, which then has no tasks and no shared bytes.
func (r *Runner) beginSession(m *member) {
	r.endSession(m)
	r.lastSession++
	ctx, end := context.WithCancel(r.ctx)
	s := &session{stream: newStream[job, []result](r.link, jobSubject(r.id, m.id), r.lastSession), end: end, hand: map[taskID]*task{}}
	m.session = s
	go func() {
		results, err := r.link.conn.Subscribe(resultSubject(r.id, m.id), func(message *nats.Msg) { r.takeFrame(m, s, message.Data) })
		if err != nil {
			return // the link has given up, so the worker will fall silent
		}
		defer unsubscribe(results)
		ledger := newLedger(r.limits.shared)
		s.stream.send(ctx, func() (job, bool) {
			r.mutex.Lock()
			tasks, withdrawn := s.unsent, s.withdrawn
			s.unsent, s.withdrawn = nil, nil
			r.mutex.Unlock()
			j := ledger.pack(tasks)
			j.Withdrawn = withdrawn
			return j, len(tasks)+len(withdrawn) > 0
		})
	}()
}

// endSession takes back a worker's tasks.
func (r *Runner) endSession(m *member) {
	if m.session == nil {
		return
	}
	m.session.end()
	for _, t := range m.session.hand {
		t.release()
	}
	m.session = nil
}

func (s *session) give(t *task, now time.Time) {
	t.holders, t.dealt = t.holders+1, now
	s.hand[t.id], s.unsent = t, append(s.unsent, t)
	s.stream.poke()
}

func (s *session) withdraw(c *call) {
	for id := range s.hand {
		if id.Call == c.number {
			s.withdrawn = append(s.withdrawn, c.number)
			s.stream.poke()
			return
		}
	}
}

func (r *Runner) takeFrame(m *member, s *session, data []byte) {
	var f frame
	var results []result
	err := cbor.Unmarshal(data, &f)
	if err == nil {
		if f.Session != s.stream.session {
			return
		}
		results, err = s.stream.receive(f)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if m.session != s {
		return
	}
	m.missed = 0
	for _, res := range results {
		r.takeResult(m, res)
	}
	if err != nil {
		if !errors.Is(err, errGap) {
			err = fmt.Errorf("worker %s sent a malformed result: %s", m.name, text.Line(err.Error()))
			for _, t := range s.hand {
				r.fault(m, t.call, err)
			}
		}
		r.beginSession(m)
	}
	r.deal()
}

func (r *Runner) takeResult(m *member, res result) {
	t := m.session.hand[res.ID]
	if t == nil {
		return
	}
	delete(m.session.hand, res.ID)
	switch {
	case res.IsWithdrawn:
		if res.Took > m.expected() { // or a worker that is always beaten would never be found slow
			m.observe(res.Took)
		}
	case res.Failure != "":
		r.fault(m, t.call, fmt.Errorf("worker %s could not play a job: %s", m.name, text.Line(res.Failure)))
	default:
		m.observe(res.Took)
		if t.record(res.Answer) {
			m.battles += float64(res.Battles)
			r.answered++
		}
	}
	t.release()
}

// fault rests a worker, so that others get its tasks. In a run without cores of its
// own, a call fails once there have been only faults for a while.
func (r *Runner) fault(m *member, c *call, err error) {
	r.link.noticeOnce(err.Error())
	m.restUntil = time.Now().Add(r.limits.beat)
	if c.firstFault.IsZero() || c.answeredThen != r.answered {
		c.firstFault, c.answeredThen = time.Now(), r.answered
	}
	if r.own.cores == 0 && time.Since(c.firstFault) > r.limits.faulty {
		c.end(err)
	}
}
