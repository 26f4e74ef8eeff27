package loop

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit"
)

// An idealMachine has cores that cost nothing to reach. It has one more for the search itself, and
// one for storing.
type idealMachine struct {
	free []time.Duration // when each core is
	// now is the search's clock, and stored when each of the latest generations was.
	now    time.Duration
	stored [3]time.Duration
	began  time.Duration
}

// deal gives each task to the core that is free first, and says when the last is done.
func (m *idealMachine) deal(tasks []time.Duration, at time.Duration) (done time.Duration) {
	for _, took := range tasks {
		core := slices.Index(m.free, slices.Min(m.free))
		m.free[core] = max(m.free[core], at) + took
		done = max(done, m.free[core])
	}
	return done
}

// An idealCluster plays a run's tasks one by one, times them and all between them, and keeps the
// clocks of machines with many cores.
type idealCluster struct {
	machines []*idealMachine
	// worked is the time of all tasks, and serial that of the search between them.
	worked, serial time.Duration
	last           time.Time
	isStoring      bool
}

func (*idealCluster) Cores() int { return 64 }

// lap charges the time since the last one to the search, or to the store.
func (c *idealCluster) lap() {
	took := time.Since(c.last)
	for _, m := range c.machines {
		*c.clock(m) += took
	}
	if !c.isStoring {
		c.serial += took
	}
}

func (c *idealCluster) clock(m *idealMachine) *time.Duration {
	if c.isStoring {
		return &m.stored[0]
	}
	return &m.now
}

func (c *idealCluster) Send(ctx context.Context, _ []byte, local fitness.TaskFunc, tasks []fitness.Task) fitness.Wait {
	c.lap()
	answers, took := make([][]byte, len(tasks)), make([]time.Duration, len(tasks))
	for i, task := range tasks {
		began := time.Now()
		answer, _, err := local(ctx, task)
		if err != nil {
			return func() ([][]byte, error) { return nil, err }
		}
		answers[i], took[i] = answer, time.Since(began)
		c.worked += took[i]
	}
	done := make([]time.Duration, len(c.machines))
	for i, m := range c.machines {
		done[i] = m.deal(took, min(*c.clock(m), m.now))
	}
	c.last = time.Now()
	return func() ([][]byte, error) {
		for i, m := range c.machines {
			*c.clock(m) = max(*c.clock(m), done[i])
		}
		return answers, nil
	}
}

// generation breeds and stores one. As in [Run.Search], the search waits once two others are not stored yet.
func (c *idealCluster) generation(ctx context.Context, run *Run) error {
	c.last = time.Now()
	b, err := run.breed(ctx)
	if err != nil {
		return err
	}
	c.lap()
	for _, m := range c.machines {
		m.now = max(m.now, m.stored[1])
		m.stored = [...]time.Duration{max(m.stored[0], m.now), m.stored[0], m.stored[1]}
	}
	c.isStoring, c.last = true, time.Now()
	if err = b.complete(ctx); err == nil {
		err = run.writer.Append(ctx, b.record)
	}
	c.lap()
	c.isStoring = false
	return err
}

// BenchmarkReportManyCores measures how busy a default run on a field would keep many cores, from
// what two cores do in a minute to what they do in three.
func BenchmarkReportManyCores(b *testing.B) {
	const from, to = 2 * time.Minute, 6 * time.Minute
	for _, rules := range []string{"nano", "94nop"} {
		b.Run(rules, func(b *testing.B) {
			c := &idealCluster{machines: []*idealMachine{{free: make([]time.Duration, 64)}, {free: make([]time.Duration, 256)}}}
			run := startRun(b, rules, c, "hill.warriors="+testkit.Shared(b, "games/field/"+rules+"/train"))
			searchUntil := func(worked time.Duration) {
				for c.worked < worked {
					if err := c.generation(b.Context(), run); err != nil {
						b.Fatal(err)
					}
				}
			}
			searchUntil(from)
			worked, serial := c.worked, c.serial
			for _, m := range c.machines {
				m.began = m.now
			}
			searchUntil(to)
			for _, m := range c.machines {
				busy := float64(c.worked-worked) / float64(len(m.free)) / float64(m.now-m.began)
				b.ReportMetric(100*busy, fmt.Sprintf("%%-busy-of-%d", len(m.free)))
			}
			b.ReportMetric(100*float64(c.serial-serial)/float64(c.worked-worked), "%-serial")
			b.ReportMetric(0, "ns/op")
		})
	}
}
