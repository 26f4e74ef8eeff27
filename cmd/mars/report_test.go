//go:build linux

package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/evolve/evolve/internal/testkit"
)

// useOneCore confines the processes that this goroutine starts. The goroutine's
// thread ends with it.
func useOneCore(b *testing.B) {
	runtime.LockOSThread()
	var allowed, one unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		b.Fatal(err)
	}
	core := 0
	for !allowed.IsSet(core) {
		core++
	}
	one.Set(core)
	if err := unix.SchedSetaffinity(0, &one); err != nil {
		b.Fatal(err)
	}
}

// report gives a folder's warriors, so many at a time, to pMARS 0.9.5 and to mars.
// It compares the CPU time of the whole processes.
func report(b *testing.B, folder string, players, lineUps, repeats int, options string) {
	files, _ := filepath.Glob(filepath.Join(testkit.Shared(b, "games/redcode/"+folder), "*"))
	programs := [2]string{testkit.PMARS(b), filepath.Join(b.TempDir(), "mars")}
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-o", programs[1], ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	useOneCore(b)
	var spent [2]time.Duration
	for b.Loop() {
		for lineUp := range slices.Chunk(slices.Repeat(files[:players*lineUps], repeats), players) {
			var outputs [2][]byte
			for i, program := range programs {
				command := exec.CommandContext(b.Context(), program, append(strings.Fields(options), lineUp...)...)
				var err error
				if outputs[i], err = command.Output(); err != nil {
					b.Fatalf("%v: %v", command, err)
				}
				spent[i] += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			}
			if !bytes.Equal(outputs[0], outputs[1]) {
				b.Fatalf("pMARS prints\n%sand mars\n%s", outputs[0], outputs[1])
			}
		}
	}
	calls := float64(b.N * lineUps * repeats)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*spent[1].Seconds()/calls, "ms/call")
	b.ReportMetric(1000*spent[0].Seconds()/calls, "baseline-ms/call")
	b.ReportMetric(spent[0].Seconds()/spent[1].Seconds(), "x-baseline")
}

func BenchmarkReportDuels(b *testing.B) { report(b, "94nop", 2, 12, 1, "-b -k -r 200 -F 4000") }

func BenchmarkReportMelees(b *testing.B) { report(b, "94nop", 8, 3, 1, "-b -k -r 200 -F 4000") }

func BenchmarkReportOneNanoRound(b *testing.B) {
	report(b, "nano", 2, 19, 20, "-b -k -s 80 -p 80 -c 800 -l 5 -F 40")
}
