//go:build unix

package main

import (
	"context"
	"hash/maphash"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/cluster"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/testkit"
)

// BenchmarkReportSlowLink has a one-core worker play the start of a default search on loopback, and
// again through a link of 10 Mbit/s with 50 ms of delay each way. docs/cluster.md explains the figures.
func BenchmarkReportSlowLink(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 3))) // as a worker does
	for _, preset := range []string{"nano", "94nop"} {
		b.Run(preset, func(b *testing.B) {
			dir := b.TempDir()
			search := []string{"-rules", preset, "-hill", testkit.Shared(b, "games/field/"+preset+"/train"), "-seed", "8", "-finish", "sample"}
			launch(b, dir, append(search, "-db", "first.db", "-workers", "1", "-time", "15s")...).mustEndWell()
			generations := mustQuery(b, filepath.Join(dir, "first.db"), "SELECT max(1, max(generation)) FROM generations")
			search = append(search, "-generations", strings.TrimSpace(generations), "-remote-only")
			near := serveThrough(b, dir, append(search, "-db", "near.db"), 0, 0)
			far := serveThrough(b, dir, append(search, "-db", "far.db"), 10e6/8, 50*time.Millisecond)
			if reproducible(b, filepath.Join(dir, "near.db")) != reproducible(b, filepath.Join(dir, "far.db")) {
				b.Fatal("the two databases differ")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*near.search.share(), "%-busy-near")
			b.ReportMetric(100*far.search.share(), "%-busy-far")
			b.ReportMetric(100*far.search.share()/near.search.share(), "%-of-loopback")
			b.ReportMetric(100*far.whole.share()/near.whole.share(), "%-of-loopback-with-closing")
			b.ReportMetric(far.search.busy.Seconds(), "busy-s")
			b.ReportMetric(float64(far.proxy.Down.Passed.Load())/1e3/far.whole.busy.Seconds(), "kB-down/busy-s")
			b.ReportMetric(float64(far.proxy.Up.Passed.Load())/1e3/far.whole.busy.Seconds(), "kB-up/busy-s")
			b.ReportMetric(float64(far.tasks), "tasks")
			b.ReportMetric(float64(near.tasks-len(near.seen)), "repeats-near")
			b.ReportMetric(float64(far.tasks-len(far.seen)), "repeats-far")
		})
	}
}

// A workLog is what a one-core worker did since the start of its first task.
type workLog struct {
	proxy *testkit.Proxy
	first time.Time
	// whole ends with the last task, and search with the last that shares bytes, as closing scores do not.
	whole, search span
	tasks         int
	seed          maphash.Seed
	seen          map[uint64]bool
}

type span struct{ busy, length time.Duration }

func (s span) share() float64 { return s.busy.Seconds() / s.length.Seconds() }

func (l *workLog) watch(do fitness.TaskFunc) fitness.TaskFunc {
	return func(ctx context.Context, task fitness.Task) ([]byte, int, error) {
		var hash maphash.Hash
		hash.SetSeed(l.seed)
		_, _ = hash.Write(task.Data)
		for _, shared := range task.Shared {
			_, _ = hash.Write(shared.Digest[:])
		}
		began := time.Now()
		if l.tasks++; l.tasks == 1 {
			l.first = began
		}
		answer, battles, err := do(ctx, task)
		l.whole, l.seen[hash.Sum64()] = span{l.whole.busy + time.Since(began), time.Since(l.first)}, true
		if len(task.Shared) > 0 {
			l.search = l.whole
		}
		return answer, battles, err
	}
}

// serveThrough starts a run, and is its only worker.
func serveThrough(b *testing.B, dir string, args []string, perSecond int, delay time.Duration) *workLog {
	run := launch(b, dir, append(args, "-listen", "127.0.0.1:0")...)
	log := &workLog{proxy: testkit.NewProxy(b, run.address(), perSecond, delay), seed: maphash.MakeSeed(), seen: map[uint64]bool{}}
	link, err := cluster.Connect(b.Context(), log.proxy.Address, cluster.Access{}, nil)
	if err != nil {
		b.Fatal(err)
	}
	defer link.Close()
	ctx, leave := context.WithCancel(b.Context())
	defer leave()
	served := make(chan error, 1)
	go func() {
		served <- cluster.Worker{Name: "far", Cores: 1, Prepare: func(encoded []byte) (fitness.TaskFunc, error) {
			worker, err := setup.RemoteWorker(ctx, encoded)
			return log.watch(worker.Do), err
		}}.Serve(ctx, link)
	}()
	run.mustEndWell()
	leave()
	if err := <-served; err != nil {
		b.Fatal(err)
	}
	return log
}
