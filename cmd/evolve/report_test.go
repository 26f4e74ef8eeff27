//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
)

// A cost is what one command took.
type cost struct {
	wall, cpu time.Duration
	megabytes float64
	stdout    string
}

func measure(b *testing.B, dir string, args ...string) cost {
	b.Helper()
	cmd, began := evolveIn(b, dir, args...), time.Now()
	stdout, err := cmd.Output()
	if err != nil {
		b.Fatalf("evolve %q: %v", args, err)
	}
	state := cmd.ProcessState
	return cost{time.Since(began), state.UserTime() + state.SystemTime(), float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024, string(stdout)}
}

// BenchmarkReportTwoCores times the koth hill's round robin on one core and on two.
func BenchmarkReportTwoCores(b *testing.B) {
	var one, two time.Duration
	for range 3 {
		first, second := measure(b, "", "tournament", "-workers", "1", "@builtin"), measure(b, "", "tournament", "-workers", "2", "@builtin")
		if first.stdout != second.stdout {
			b.Fatal("the results differ")
		}
		one, two = one+first.wall, two+second.wall
		b.ReportMetric(second.megabytes, "MB")
	}
	b.ReportMetric(float64(one)/float64(two), "x-one-core")
}

// BenchmarkReportScaling makes the hill, the population and the generations of a
// nano run ten times larger in turn, and reports the cost of a battle and the
// peak memory.
func BenchmarkReportScaling(b *testing.B) {
	opponents, _ := filepath.Glob(filepath.Join(testkit.Shared(b, "games/redcode/nano"), "*"))
	for _, size := range []struct {
		name                            string
		copies, population, generations int
	}{{"usual", 1, 24, 20}, {"hill", 10, 24, 20}, {"population", 1, 240, 20}, {"generations", 1, 24, 200}} {
		b.Run(size.name, func(b *testing.B) {
			dir := b.TempDir()
			files := map[string]string{"c.toml": fmt.Sprintf(
				"rules = 'nano'\nhill = { warriors = ['*.red'], sparring = 0 }\nsearch = { seed = 1, population = %d, children = %d, generations = %d }",
				size.population, 10*size.population, size.generations)}
			for i := range size.copies * len(opponents) {
				files[fmt.Sprintf("%d.red", i)] = testkit.Source(b, opponents[i%len(opponents)]).Text
			}
			for name, content := range files {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
					b.Fatal(err)
				}
			}
			took := measure(b, dir, "-config", "c.toml")
			battles, _ := strconv.ParseFloat(strings.TrimSpace(mustQuery(b, filepath.Join(dir, "runs.db"), "SELECT sum(battles) FROM generations")), 64)
			b.ReportMetric(battles, "battles")
			b.ReportMetric(float64(took.cpu.Nanoseconds())/battles, "cpu-ns/battle")
			b.ReportMetric(took.megabytes, "MB")
		})
	}
}
