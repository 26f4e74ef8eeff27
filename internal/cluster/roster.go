package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A Status is how a run's workers are doing.
type Status struct {
	// Workers are those present, in the order of their names.
	Workers []WorkerStatus
	// Waiting says that there is no worker, and that the run may not play without one.
	Waiting bool
	// Jobs counts those that workers have answered.
	Jobs int64
}

// A WorkerStatus is one worker's part of a [Status].
type WorkerStatus struct {
	Name  string // one printable line
	Cores int
	// Rate is its battles a second, over the last few seconds.
	Rate float64
}

// A roster is the workers that have lately answered a run's roll call.
type roster struct {
	notice func(string)
	build  string

	mutex   sync.Mutex
	members map[string]*member
	jobs    int64
}

type member struct {
	name    string
	cores   int // 0 for one that was refused
	slots   int
	missed  int // roll calls
	battles float64
	since   time.Time // both it and battles fade, so that the rate is recent
}

const (
	mostMissed = 8
	mostCores  = 4096
)

// mark takes a worker's reply to a roll call. It says whether the worker has just
// stopped serving, so that jobs on their way to it are lost.
func (r *roster) mark(p presence) (stopped bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	known := r.members[p.Worker]
	name, refusal := text.Clip(text.Line(p.Name), 64), text.Line(p.Refusal)
	if p.Build != r.build {
		refusal = buildMismatch(r.build, p.Build)
	} else if p.Cores < 1 || p.Cores > mostCores {
		refusal = fmt.Sprintf("it claims %d cores", p.Cores)
	}
	slots := min(max(p.Slots, p.Cores), (1+mostSpares)*p.Cores)
	serving := known != nil && known.cores > 0
	switch {
	case p.Leaving:
		r.drop(p.Worker, "left")
		return serving
	case refusal != "" && (known == nil || serving):
		r.members[p.Worker] = &member{name: name}
		r.notice(fmt.Sprintf("refused worker %s: %s", name, refusal))
		return serving
	case known == nil:
		r.members[p.Worker] = &member{name: name, cores: p.Cores, slots: slots, since: time.Now()}
		r.notice(fmt.Sprintf("worker %s joined with %s", name, text.Counted(p.Cores, "core")))
	default:
		known.missed, known.slots = 0, slots
	}
	return false
}

// age is called for each roll call, and drops the workers that have missed too many. It counts
// roll calls and not seconds, so that a run which was suspended does not drop them all.
func (r *roster) age() {
	const kept = 0.9
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for id, m := range r.members {
		m.battles *= kept
		m.since = time.Now().Add(-time.Duration(kept * float64(time.Since(m.since))))
		m.missed++
		if m.missed > mostMissed {
			r.drop(id, "fell silent")
		}
	}
}

func (r *roster) drop(id, why string) {
	if m := r.members[id]; m != nil && m.cores > 0 {
		r.notice(fmt.Sprintf("worker %s %s", m.name, why))
	}
	delete(r.members, id)
}

// credit counts an answered job.
func (r *roster) credit(res result) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if m := r.members[res.Worker]; m != nil {
		m.battles += float64(res.Battles)
	}
	r.jobs++
}

func (r *roster) answered() int64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.jobs
}

func (r *roster) nameOf(id string) string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if m := r.members[id]; m != nil {
		return "worker " + m.name
	}
	return "a worker"
}

// capacity gives the workers' cores, and how many jobs they would hold.
func (r *roster) capacity() (cores, slots int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, m := range r.members {
		if m.cores > 0 {
			cores, slots = cores+m.cores, slots+m.slots
		}
	}
	return cores, slots
}

func (r *roster) status() Status {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	status := Status{Jobs: r.jobs}
	for _, m := range r.members {
		if m.cores > 0 {
			rate := m.battles / max(time.Since(m.since).Seconds(), 0.001)
			status.Workers = append(status.Workers, WorkerStatus{m.name, m.cores, rate})
		}
	}
	slices.SortFunc(status.Workers, func(a, b WorkerStatus) int { return cmp.Compare(a.Name, b.Name) })
	return status
}
