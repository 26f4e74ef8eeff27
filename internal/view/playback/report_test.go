//go:build unix

package playback

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// BenchmarkReportStepBack gives the slowest step back, with its picture, in the
// heaviest battle of each kind. It seeks to ticks all over the battle, and steps
// back twenty times from each.
func BenchmarkReportStepBack(b *testing.B) {
	const (
		forkBomb = vm42Header + "sti r1, %:alive, %1|ld %0, r2|alive: live %0|fork %:alive|zjmp %:alive"
		paper    = "spl 1|spl 1|spl 1|silk spl @0, 2365|mov }silk, >silk|mov }silk, >silk|jmp silk"
		thinker  = "my_turn { while (1) { x = get_pos_x() } }"
	)
	for _, c := range []struct{ name, rules, machine, warrior string }{
		{"vm42-crowd", "vm42", "processes = 250_000", forkBomb},
		{"vm42-at-the-limit", "vm42", "", forkBomb},
		{"redcode-papers", "94nop", "", paper},
		{"redcode-last-pspace-round", "94", "", "ldp 0, 0|" + paper},
		{"koth", "koth", "", "jmp 0 0"},
		{"robots", "robots", "", thinker},
	} {
		b.Run(c.name, func(b *testing.B) {
			game, err := games.Spec{Rules: c.rules, Machine: c.machine}.Open()
			check(b, err)
			lineUp, _ := lineUpOf(b, game, c.warrior, c.warrior)
			start := lineUp.Starts - 1
			if series := game.Series(lineUp.warriors[0], lineUp.warriors[1]); series != nil {
				start = series[len(series)-1]
			}
			for b.Loop() {
				timeline := NewTimeline(func() sim.Replay { return lineUp.Replay(start) })
				timeline.FindEnd(never)
				chance, slowest, slowestCPU, crowd := rand.New(rand.NewPCG(1, 2)), time.Duration(0), time.Duration(0), 0
				for _, quarter := range chance.Perm(4) {
					timeline.Seek(timeline.End().Tick*(quarter+1)/4, never)
					for range 20 {
						began, cpu := time.Now(), testkit.CPUTime()
						timeline.Seek(max(timeline.Tick()-1, 0), never)
						sides := timeline.Replay().Frame().Sides
						slowest, slowestCPU = max(slowest, time.Since(began)), max(slowestCPU, testkit.CPUTime()-cpu)
						crowd = max(crowd, sides[0].Processes+sides[1].Processes)
					}
				}
				b.ReportMetric(slowest.Seconds(), "slowest-s")
				b.ReportMetric(slowestCPU.Seconds(), "slowest-cpu-s")
				b.ReportMetric(float64(crowd), "processes")
				b.ReportMetric(float64(timeline.bytes()>>20), "snapshot-MiB")
			}
		})
	}
}
