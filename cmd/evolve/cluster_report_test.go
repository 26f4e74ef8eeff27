//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/cluster"
	"github.com/evolve/evolve/internal/testkit"
)

// BenchmarkReportCluster times a search on two local cores, and the same generations on one
// core and on two one-core worker processes. docs/cluster.md explains the figures.
func BenchmarkReportCluster(b *testing.B) {
	b.Run("nano", func(b *testing.B) { reportCluster(b, "nano", "15s") })
	b.Run("94nop", func(b *testing.B) { reportCluster(b, "94nop", "15s") })
}

func reportCluster(b *testing.B, preset, span string) {
	dir, hill := b.TempDir(), testkit.Shared(b, "games/field/"+preset+"/train")
	search := func(database string, args ...string) *process {
		run := launch(b, dir, append([]string{
			"-rules", preset, "-hill", hill, "-seed", "8", "-finish", "sample", "-db", database,
		}, args...)...)
		run.mustEndWell()
		return run
	}
	ask := func(database, statement string) string {
		return strings.TrimSpace(mustQuery(b, filepath.Join(dir, database), statement))
	}
	// A first run finds how many generations fit the span, so that no timed one ends mid-generation.
	search("first.db", "-workers", "2", "-time", span)
	generations := ask("first.db", "SELECT max(1, max(generation)) FROM generations")
	search("one.db", "-workers", "1", "-generations", generations)
	local := search("local.db", "-workers", "2", "-generations", generations)

	began := testkit.CPUTime()
	server, err := cluster.Listen(b.Context(), "127.0.0.1:0", cluster.Access{}, nil)
	if err != nil {
		b.Fatal(err)
	}
	defer server.Close()
	var workers [2]*process
	for i := range workers {
		workers[i] = launch(b, b.TempDir(), "worker", "-nats", server.Address(), "-workers", "1")
		workers[i].awaitWords("waiting for a run")
	}
	remote := search("remote.db", "-nats", server.Address(), "-remote-only", "-generations", generations)
	coordinatorCPU := remote.cpuTime() + testkit.CPUTime() - began
	remoteCPU := coordinatorCPU
	for _, worker := range workers {
		worker.signal(os.Interrupt)
		worker.mustEndWell()
		remoteCPU += worker.cpuTime()
	}
	for _, other := range []string{"one.db", "remote.db"} {
		if reproducible(b, filepath.Join(dir, other)) != reproducible(b, filepath.Join(dir, "local.db")) {
			b.Fatalf("%s differs from the local run's", other)
		}
	}

	// Generation 0 is left out, since it waits for the workers to join.
	seconds := func(database string) float64 {
		total, err := strconv.ParseFloat(ask(database, "SELECT sum(seconds) FROM generations WHERE generation > 0"), 64)
		if err != nil {
			b.Fatal(err)
		}
		return total
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(seconds("one.db")/seconds("local.db"), "x-one-core")
	b.ReportMetric(100*seconds("local.db")/seconds("remote.db"), "%-of-local")
	b.ReportMetric(100*local.cpuTime().Seconds()/remoteCPU.Seconds(), "%-by-cpu")
	b.ReportMetric(100*coordinatorCPU.Seconds()/remoteCPU.Seconds(), "coordinator-%")
}

func (p *process) cpuTime() time.Duration {
	return p.ProcessState.UserTime() + p.ProcessState.SystemTime()
}
