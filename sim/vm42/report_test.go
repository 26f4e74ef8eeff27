//go:build unix

package vm42

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
)

// reportBeside times battles, in user processor time, on the tuned machine and
// on the plain C baseline.
func reportBeside(b *testing.B, battles []string) {
	const repeats = 3 // ours is too quick for the clock
	baseline, game := testkit.Baseline(b, "vm42-baseline"), newGame(b, "vm42")
	var ours, theirs time.Duration
	var most uint64
	for range b.N {
		for _, names := range battles {
			command := exec.CommandContext(b.Context(), baseline, strings.Fields(names)...)
			command.Dir = shared(b, "champions")
			want, err := command.Output()
			if err != nil {
				b.Fatal(err)
			}
			theirs += command.ProcessState.UserTime()

			match := sharedMatch(b, game, "champions", names)
			before, began := allocated(), testkit.UserTime()
			for range repeats {
				report, err := match.Run(b.Context(), ToTheEnd)
				if got := fmt.Sprintf("%d\t%d\n", report.Winner.Number, report.Cycles); err != nil || got != string(want) {
					b.Fatalf("%s: got %q (%v), want %q", names, got, err, want)
				}
			}
			ours += (testkit.UserTime() - began) / repeats
			most = max(most, (allocated()-before)/repeats)
		}
	}
	b.ReportMetric(ours.Seconds()/float64(b.N), "s")
	b.ReportMetric(theirs.Seconds()/float64(b.N), "baseline-s")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "x-baseline")
	b.ReportMetric(float64(most)/1e6, "MB-allocated")
}

// allocated counts every byte ever allocated, so it bounds the peak from above.
func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

func BenchmarkReportSpeed(b *testing.B) {
	reportBeside(b, strings.Split(strings.TrimSpace(readFile(b, shared(b, "speed.txt"))), "\n"))
}

func BenchmarkReportHeavy(b *testing.B) {
	var battles []string
	for _, row := range sharedTable(b, "heavy.tsv") {
		battles = append(battles, row["champions"])
	}
	reportBeside(b, battles)
}
