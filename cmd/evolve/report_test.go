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

// BenchmarkReportScaling makes a nano run on a small hill and on the largest that there can be,
// and reports how fast each breeds and its peak memory.
func BenchmarkReportScaling(b *testing.B) {
	opponents, _ := filepath.Glob(filepath.Join(testkit.Shared(b, "games/field/nano/train"), "*"))
	for _, size := range []int{100, 10_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			dir := b.TempDir()
			for i := range size {
				source := testkit.Source(b, opponents[i%len(opponents)]).Text
				if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d.red", i)), []byte(source), 0o666); err != nil {
					b.Fatal(err)
				}
			}
			took := measure(b, dir, "-rules", "nano", "-hill", "*.red", "-seed", "1", "-set", "search.battles=6_000_000", "-finish", "sample")
			rate := mustQuery(b, filepath.Join(dir, "runs.db"), "SELECT sum(candidates) / sum(seconds) FROM generations")
			perSecond, _ := strconv.ParseFloat(strings.TrimSpace(rate), 64)
			b.ReportMetric(perSecond, "candidates/s")
			b.ReportMetric(took.megabytes, "MB")
		})
	}
}
