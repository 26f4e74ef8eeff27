package engine

import (
	"context"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A stopwatch is a runner that adds up the time spent playing.
type stopwatch struct {
	fitness.Runner
	playing time.Duration
}

func (s *stopwatch) since(began time.Time) { s.playing += time.Since(began) }

func (s *stopwatch) Race(ctx context.Context, heat fitness.Heat) ([]fitness.Verdict, error) {
	defer s.since(time.Now())
	return s.Runner.Race(ctx, heat)
}

func (s *stopwatch) Play(ctx context.Context, bouts []fitness.Bout) ([][]sim.Result, error) {
	defer s.since(time.Now())
	return s.Runner.Play(ctx, bouts)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// BenchmarkReportOverhead measures the share of a nano run on two cores that goes
// to breeding and storage, and the live heap early and late in that run.
func BenchmarkReportOverhead(b *testing.B) {
	const battles = 40_000_000
	config := must(configs.Default("nano"))
	config.Hill.Warriors = []string{testkit.Shared(b, "games/redcode/nano")}
	config.Search.Seed, config.Search.Battles = new(int64(1)), new(int64(battles))
	rules := must(OpenRules(config))
	store := must(runs.Open(b.Context(), filepath.Join(b.TempDir(), "runs.db"), runs.Create))
	defer store.Close()
	runner := &stopwatch{Runner: fitness.NewPool(rules.Game, 2)}
	run := must(Start(b.Context(), store, rules, must(rules.Inputs(func(string) {})), runner))
	defer run.Close()

	var last Progress
	var heap [4]float64 // the most in each quarter of the run
	if err := run.Search(b.Context(), func(progress Progress) {
		if last = progress; progress.Generation%5 == 0 {
			var memory runtime.MemStats
			defer runner.since(time.Now()) // measuring is not overhead
			runtime.GC()
			runtime.ReadMemStats(&memory)
			quarter := min(4*progress.Battles/battles, 3)
			heap[quarter] = max(heap[quarter], float64(memory.HeapAlloc)/1e6)
		}
	}); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(100*(1-runner.playing.Seconds()/last.Elapsed.Seconds()), "%-breeding-and-storage")
	b.ReportMetric(float64(last.Candidates)/last.Elapsed.Seconds(), "candidates/s")
	b.ReportMetric(float64(last.Battles)/last.Elapsed.Seconds(), "battles/s")
	b.ReportMetric(heap[1], "MB-second-quarter")
	b.ReportMetric(heap[3], "MB-last-quarter")
}
