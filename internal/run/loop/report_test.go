package loop

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/testkit"
)

// An idealCluster times a run's tasks on this machine, and deals those times to many cores,
// each task to the first that is free.
type idealCluster struct {
	// worked is the time of all tasks, and waited that of the last core of each batch.
	worked, waited time.Duration
	// between is what the run itself took from one batch to the next.
	between time.Duration
	ended   time.Time
}

func (*idealCluster) Cores() int { return 64 }

func (b *idealCluster) Do(ctx context.Context, _ []byte, local TaskFunc, tasks [][]byte) ([][]byte, error) {
	if !b.ended.IsZero() {
		b.between += time.Since(b.ended)
	}
	answers, cores := make([][]byte, len(tasks)), make([]time.Duration, b.Cores())
	for i, task := range tasks {
		began := time.Now()
		answer, _, err := local(ctx, task)
		if err != nil {
			return nil, err
		}
		took := time.Since(began)
		cores[slices.Index(cores, slices.Min(cores))] += took
		answers[i], b.worked = answer, b.worked+took
	}
	b.waited, b.ended = b.waited+slices.Max(cores), time.Now()
	return answers, nil
}

// BenchmarkReportManyCores measures how busy a default run on a field would keep 64 cores:
// by its tasks alone, and with the time that the run itself takes between them.
func BenchmarkReportManyCores(b *testing.B) {
	// Two cores play these in about three and five minutes.
	for _, c := range []struct{ rules, battles string }{{"nano", "100_000_000"}, {"94nop", "1_300_000"}} {
		b.Run(c.rules, func(b *testing.B) {
			backend := new(idealCluster)
			run := startRun(b, c.rules, backend, "hill.warriors="+testkit.Shared(b, "games/field/"+c.rules+"/train"), "search.battles="+c.battles)
			mustSearch(b, run)
			each := backend.worked.Seconds() / float64(backend.Cores())
			b.ReportMetric(100*each/backend.waited.Seconds(), "%-busy-by-tasks")
			b.ReportMetric(100*each/(backend.waited+backend.between).Seconds(), "%-busy-in-all")
		})
	}
}

// BenchmarkReportGrowth measures how fast a database grows in the second minute of a default
// run on the built-in hill. Later it grows more slowly, since children are judged on more battles.
func BenchmarkReportGrowth(b *testing.B) {
	const cores = 2 // as startRunIn has
	for _, rules := range []string{"koth", "nano", "vm42", "robots"} {
		b.Run(rules, func(b *testing.B) {
			db := filepath.Join(b.TempDir(), "runs.db")
			run := startRunIn(b, db, rules, nil, "search.time=2m")
			var halfway int64
			began := time.Now()
			err := run.Search(b.Context(), func(report.Progress) {
				if time.Since(began) < time.Minute {
					halfway = must(os.Stat(db)).Size()
				}
			})
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(must(os.Stat(db)).Size()-halfway)/1e6*60/cores, "MB/core-hour")
		})
	}
}
