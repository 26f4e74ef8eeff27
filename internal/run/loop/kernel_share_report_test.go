package loop

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/pprof"
	"strconv"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

// BenchmarkReportKernelShare profiles a default run on a field, on one core, and measures the share of its
// CPU time that the C kernel has. An op is a generation, with its storing. Run it with -cpu 1 -benchtime 100x.
// With -artifacts, the profile is kept.
func BenchmarkReportKernelShare(b *testing.B) {
	for _, rules := range []string{"nano", "tiny"} {
		b.Run(rules, func(b *testing.B) {
			run := startRun(b, rules, nil, "hill.warriors="+testkit.Shared(b, "games/field/"+rules+"/train"))
			run.backend.Cores = 1
			must(run.breedAndStore(b.Context())) // which makes the sparring partners
			before := run.counters
			profile := must(os.Create(filepath.Join(b.ArtifactDir(), "cpu.pprof")))
			defer profile.Close()
			if err := pprof.StartCPUProfile(profile); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				must(run.breedAndStore(b.Context()))
			}
			pprof.StopCPUProfile()

			inKernel, total := kernelSeconds(b, profile.Name())
			battles := float64(run.counters.Battles - before.Battles)
			b.ReportMetric(100*inKernel/total, "%-in-kernel")
			b.ReportMetric(battles/total, "battles/cpu-s")
			b.ReportMetric(battles/float64(run.counters.Candidates-before.Candidates), "battles/child")
			b.Logf("%d battles of %d children", run.counters.Battles, run.counters.Candidates)
		})
	}
}

// kernelSeconds reads a profile, in which C code shows as runtime.cgocall. SQLite's is left out.
func kernelSeconds(b *testing.B, profile string) (inKernel, total float64) {
	b.Helper()
	top := must(exec.CommandContext(b.Context(), "go", "tool", "pprof", "-top", "-unit=s", `-focus=kernel\._Cfunc_`, profile).Output())
	match := regexp.MustCompile(`(?s)of ([\d.]+)s total.*?\n *([\d.]+)s [^\n]* runtime\.cgocall\n`).FindSubmatch(top)
	if match == nil {
		b.Skip("this build has no kernel")
	}
	return must(strconv.ParseFloat(string(match[2]), 64)), must(strconv.ParseFloat(string(match[1]), 64))
}
