package cluster

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A Status is how a run's workers are doing.
type Status struct {
	// Workers are those present, in the order of their names.
	Workers []WorkerStatus
	// Waiting says that there is no worker, and that the run may not play without one.
	Waiting bool
	// Answered counts the tasks that a worker was the first to answer.
	Answered int64
}

// A WorkerStatus is one worker's part of a [Status].
type WorkerStatus struct {
	Name  string // one printable line
	Cores int
	// Rate is its battles a second, over the last few seconds.
	Rate float64
}

// A member is a worker that has lately answered the run's roll call.
type member struct {
	id, name string
	pace              // with no cores if it was refused
	session  *session // nil if it was refused
	missed   int      // roll calls
	// roundTrip is the shortest yet, and so leaves out the wait behind other messages.
	roundTrip time.Duration
	restUntil time.Time // after a fault

	battles float64
	since   time.Time // both it and battles fade, so that the rate is recent
}

const mostCores = 4096

// Status may be called at any time, from any goroutine.
func (r *Runner) Status() Status {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	status := Status{Answered: r.answered, Waiting: r.allCores() == 0}
	for _, m := range r.members {
		if m.cores > 0 {
			rate := m.battles / max(time.Since(m.since).Seconds(), 0.001)
			status.Workers = append(status.Workers, WorkerStatus{m.name, m.cores, rate})
		}
	}
	slices.SortFunc(status.Workers, func(a, b WorkerStatus) int { return cmp.Compare(a.Name, b.Name) })
	return status
}

// Cores counts the run's own, and those of the workers that are present.
func (r *Runner) Cores() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.allCores()
}

func (r *Runner) allCores() int {
	cores := r.own.cores
	for _, m := range r.members {
		cores += m.cores
	}
	return cores
}

// takePresence takes a worker's reply to a roll call.
func (r *Runner) takePresence(message *nats.Msg) {
	var p presence
	if json.Unmarshal(message.Data, &p) != nil || !validID(p.Worker) {
		r.link.noticeOnce("a worker's reply to the roll call is malformed")
		return
	}
	name, refusal := text.Clip(text.Line(p.Name), 64), text.Line(p.Refusal)
	if p.Build != r.link.build {
		refusal = buildMismatch(r.link.build, p.Build)
	} else if p.Cores < 1 || p.Cores > mostCores {
		refusal = fmt.Sprintf("it claims %d cores", p.Cores)
	}
	roundTrip := time.Since(r.began) - p.Clock
	r.mutex.Lock()
	defer r.mutex.Unlock()
	m := r.members[p.Worker]
	switch {
	case r.ctx.Err() != nil, p.Leaving && m == nil:
	case p.Leaving:
		r.drop(m, "left")
	case refusal != "" && (m == nil || m.cores > 0):
		if m != nil {
			r.endSession(m)
		}
		r.members[p.Worker] = &member{id: p.Worker, name: name}
		r.link.notice(fmt.Sprintf("refused worker %s: %s", name, refusal))
	case m == nil:
		m = &member{id: p.Worker, name: name, pace: pace{cores: p.Cores}, roundTrip: roundTrip, since: time.Now()}
		r.members[m.id] = m
		r.beginSession(m)
		r.link.notice(fmt.Sprintf("worker %s joined with %s", name, text.Counted(p.Cores, "core")))
	default:
		m.missed, m.roundTrip = 0, min(m.roundTrip, roundTrip)
		if m.session != nil && m.session.stream.session == p.Lost {
			r.beginSession(m)
		}
	}
	r.deal()
}

// age is called for each roll call, and drops the workers that have missed too many. It counts
// roll calls and not seconds, so that a run which was suspended does not drop them all.
func (r *Runner) age() {
	const kept = 0.9
	for _, m := range r.members {
		m.battles *= kept
		m.since = time.Now().Add(-time.Duration(kept * float64(time.Since(m.since))))
		if m.missed++; m.missed > r.limits.missed {
			r.drop(m, "fell silent")
		}
	}
}

func (r *Runner) drop(m *member, why string) {
	if m.cores > 0 {
		r.link.notice(fmt.Sprintf("worker %s %s", m.name, why))
	}
	r.endSession(m)
	delete(r.members, m.id)
}
