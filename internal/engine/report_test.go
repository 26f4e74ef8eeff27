//go:build unix

package engine

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
)

// An idealBackend does a run's tasks one after another, and deals their measured times to
// many cores, each task to the first that is free.
type idealBackend struct {
	Backend
	// worked is the time of all tasks, and waited that of the last core of each batch.
	worked, waited time.Duration
}

const idealCores = 64

func (b *idealBackend) Do(ctx context.Context, _ []byte, local TaskFunc, tasks [][]byte) (answers [][]byte, err error) {
	cores := make([]time.Duration, idealCores)
	for _, task := range tasks {
		began := testkit.CPUTime()
		answer, err := local(ctx, task)
		if err != nil {
			return nil, err
		}
		took := testkit.CPUTime() - began
		cores[slices.Index(cores, slices.Min(cores))] += took
		answers, b.worked = append(answers, answer), b.worked+took
	}
	b.waited += slices.Max(cores)
	return answers, nil
}

// BenchmarkReportManyCores measures how busy a default run on a field would keep 64 cores:
// by its tasks alone, and with the time that the run itself takes between them.
func BenchmarkReportManyCores(b *testing.B) {
	for _, c := range []struct{ rules, battles string }{{"nano", "40_000_000"}, {"94nop", "400_000"}} {
		b.Run(c.rules, func(b *testing.B) {
			backend := new(idealBackend)
			run := startRun(b, c.rules, func(r *Rules) Backend {
				backend.Backend = r.Local(1)
				return backend
			}, "hill.warriors="+testkit.Shared(b, "games/field/"+c.rules+"/train"), "search.battles="+c.battles)
			began := testkit.CPUTime()
			mustSearch(b, run)
			between := testkit.CPUTime() - began - backend.worked
			b.ReportMetric(100*backend.worked.Seconds()/backend.waited.Seconds()/idealCores, "%-busy-by-tasks")
			b.ReportMetric(100*backend.worked.Seconds()/(backend.waited+between).Seconds()/idealCores, "%-busy-in-all")
			b.ReportMetric(100*between.Seconds()/(between+backend.worked).Seconds(), "%-between-tasks")
		})
	}
}
