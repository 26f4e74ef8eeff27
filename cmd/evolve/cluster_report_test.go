//go:build unix

package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/fitness/cluster"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// BenchmarkReportCluster times a search on two local cores, and then the same
// generations on two one-core worker processes. docs/cluster.md explains the figures.
func BenchmarkReportCluster(b *testing.B) {
	b.Run("nano", func(b *testing.B) { reportCluster(b, "nano", 10*time.Second) })
	b.Run("94nop", func(b *testing.B) { reportCluster(b, "94nop", 20*time.Second) })
}

func reportCluster(b *testing.B, preset string, span time.Duration) {
	config, err := configs.Default(preset)
	check(b, err)
	config.Search.Seed, config.Search.Stops = new(int64(8)), configs.Stops{Time: &configs.Duration{Duration: span}}
	rules, err := engine.OpenRules(config)
	check(b, err)
	local := timeSearch(b, rules, fitness.NewPool(rules.Game, 2))

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)) // as the command does
	link, err := cluster.Listen(b.Context(), "127.0.0.1:0", cluster.Access{}, nil)
	check(b, err)
	defer link.Close()
	spec, err := json.Marshal(rules.Spec)
	check(b, err)
	runner, err := cluster.NewRunner(b.Context(), link, rules.Game, spec, 0)
	check(b, err)
	defer runner.Close()
	var workers [2]*process
	for i := range workers {
		workers[i] = launch(b, b.TempDir(), "worker", "-nats", link.Address(), "-workers", "1")
		workers[i].await("the worker to join", func() bool { return len(runner.Status().Workers) > i })
	}
	config.Search.Stops = configs.Stops{Generations: new(local.generations - 1)}
	remote := timeSearch(b, rules, runner)
	if remote.database != local.database {
		b.Fatal("the two databases differ")
	}

	remoteCPU := remote.inCalls + remote.betweenCalls
	for _, worker := range workers {
		worker.signal(os.Interrupt)
		worker.mustEndWell()
		remoteCPU += worker.ProcessState.UserTime() + worker.ProcessState.SystemTime()
	}
	status := runner.Status()
	jobs, generations := float64(status.Jobs), float64(local.generations)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*local.wall.Seconds()/remote.wall.Seconds(), "%-of-local")
	b.ReportMetric(100*(local.inCalls+local.betweenCalls).Seconds()/remoteCPU.Seconds(), "%-by-cpu")
	b.ReportMetric(jobs/generations, "jobs/gen")
	b.ReportMetric(float64(status.Bytes)/jobs, "bytes/job")
	b.ReportMetric(1e3*local.inCalls.Seconds()/jobs, "play-ms/job")
	b.ReportMetric(1e3*remote.inCalls.Seconds()/jobs, "coordinator-ms/job")
	b.ReportMetric(1e3*local.inCalls.Seconds()/generations, "play-ms/gen")
	b.ReportMetric(1e3*remote.betweenCalls.Seconds()/generations, "serial-ms/gen")
}

// A timedSearch is a runner that sees where this process spends its CPU time,
// up to the end of the last whole generation.
type timedSearch struct {
	fitness.Runner
	calling time.Duration

	generations                 int
	wall, inCalls, betweenCalls time.Duration
	database                    string
}

func timeSearch(b *testing.B, rules *engine.Rules, runner fitness.Runner) *timedSearch {
	path := filepath.Join(b.TempDir(), "runs.db")
	store, err := runs.Open(b.Context(), path, runs.Create)
	check(b, err)
	defer store.Close()
	inputs, err := rules.Inputs(func(string) {})
	check(b, err)
	t := &timedSearch{Runner: runner}
	run, err := engine.Start(b.Context(), store, rules, inputs, t)
	check(b, err)
	defer run.Close()
	began := testkit.CPUTime()
	check(b, run.Search(b.Context(), func(progress engine.Progress) {
		t.generations, t.wall = progress.Generation+1, progress.Elapsed
		t.inCalls, t.betweenCalls = t.calling, testkit.CPUTime()-began-t.calling
	}))
	t.database = reproducible(b, path)
	return t
}

func (t *timedSearch) Race(ctx context.Context, heat fitness.Heat) ([]fitness.Verdict, error) {
	defer t.charge(testkit.CPUTime())
	return t.Runner.Race(ctx, heat)
}

func (t *timedSearch) Play(ctx context.Context, bouts []fitness.Bout) ([][]sim.Result, error) {
	defer t.charge(testkit.CPUTime())
	return t.Runner.Play(ctx, bouts)
}

func (t *timedSearch) charge(since time.Duration) { t.calling += testkit.CPUTime() - since }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
