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

// A timing is what one call took, in milliseconds.
type timing struct{ wall, cpu float64 }

func call(b *testing.B, program string, arguments []string) (output []byte, took timing) {
	command := exec.CommandContext(b.Context(), program, arguments...)
	began := time.Now()
	output, err := command.Output()
	wall := time.Since(began)
	if err != nil {
		b.Fatalf("%v: %v", command, err)
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return output, timing{1000 * wall.Seconds(), 1000 * cpu.Seconds()}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// compare calls the two programs in turn, checks that they print the same, and gives each one's medians.
func compare(b *testing.B, programs [2]string, arguments []string, repeats int) (medians [2]timing) {
	var walls, cpus [2][]float64
	for repeat := range repeats {
		var outputs [2][]byte
		for _, i := range []int{repeat % 2, 1 - repeat%2} {
			var took timing
			outputs[i], took = call(b, programs[i], arguments)
			walls[i], cpus[i] = append(walls[i], took.wall), append(cpus[i], took.cpu)
		}
		if !bytes.Equal(outputs[0], outputs[1]) {
			b.Fatalf("%v: pMARS prints\n%sand mars\n%s", arguments, outputs[0], outputs[1])
		}
	}
	for i := range medians {
		medians[i] = timing{median(walls[i]), median(cpus[i])}
	}
	return medians
}

// report gives a folder's warriors, so many at a time, to pMARS 0.9.5 and to mars, as
// whole processes. Its times are the means, over the line-ups, of each one's median.
func report(b *testing.B, folder string, players, lineUps, repeats int, options string) {
	files, _ := filepath.Glob(filepath.Join(testkit.Shared(b, "games/"+folder), "*"))
	programs := [2]string{testkit.PMARS(b), filepath.Join(b.TempDir(), "mars")}
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-o", programs[1], ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	useOneCore(b)
	var theirs, ours timing
	var sooner float64
	for b.Loop() {
		for lineUp := range slices.Chunk(files[:players*lineUps], players) {
			took := compare(b, programs, append(strings.Fields(options), lineUp...), repeats)
			theirs = timing{theirs.wall + took[0].wall, theirs.cpu + took[0].cpu}
			ours = timing{ours.wall + took[1].wall, ours.cpu + took[1].cpu}
			if took[1].wall < took[0].wall {
				sooner++
			}
		}
	}
	count := float64(b.N * lineUps)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.cpu/count, "ms/call")
	b.ReportMetric(theirs.cpu/count, "baseline-ms/call")
	b.ReportMetric(theirs.cpu/ours.cpu, "x-baseline")
	b.ReportMetric(theirs.wall/ours.wall, "x-baseline-wall")
	b.ReportMetric(100*sooner/count, "%-sooner")
}

const nanoOptions = "-b -k -s 80 -p 80 -c 800 -l 5 -d 5 -F 40"

func BenchmarkReportDuels(b *testing.B) { report(b, "redcode/94nop", 2, 12, 1, "-b -k -r 200 -F 4000") }

func BenchmarkReportMelees(b *testing.B) { report(b, "redcode/94nop", 8, 3, 1, "-b -k -r 200 -F 4000") }

func BenchmarkReportOneNanoRound(b *testing.B) { report(b, "redcode/nano", 2, 19, 21, nanoOptions) }

// Every start of a nano pair is 142 rounds.
func BenchmarkReportEveryNanoStart(b *testing.B) {
	report(b, "field/nano/train", 2, 75, 11, nanoOptions+" -P")
}
