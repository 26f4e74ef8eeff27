//go:build unix

package koth

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// A few pairs take most of the time, so these benchmarks play many pairs at a few offsets each.
const offsetsPerPair = 16

func BenchmarkReportMutantsOfTheHill(b *testing.B) {
	game := official(b)
	breeder := newBreeder(b, game, 31)
	breeder.stock = hill(b, game)
	mutants := make([]*Warrior, 200)
	for i := range mutants {
		mutants[i] = breeder.mutant(1 + breeder.IntN(4))
	}
	reportAgainstHill(b, game, mutants)
}

func BenchmarkReportEvolved(b *testing.B) {
	game := official(b)
	reportAgainstHill(b, game, assembleFiles(b, game, warriorFiles(b, evolvedFolder)...))
}

// A sample is both move orders of a pair at some offsets.
type sample struct {
	a, b    *Warrior
	starts  []int
	results []sim.Result
}

// reportAgainstHill gives two ratios of CPU time, since a search asks for one
// start at a time, and a tournament for both move orders at once.
func reportAgainstHill(b *testing.B, game *Game, warriors []*Warrior) {
	b.Helper()
	baseline, arena, opponents := newSampleBaseline(b, game), game.NewArena(), hill(b, game)
	random := rand.New(rand.NewPCG(32, 0))
	var theirs, singly, together time.Duration
	for _, warrior := range warriors {
		samples := make([]sample, len(opponents))
		for i, opponent := range opponents {
			samples[i] = drawSample(random, game, warrior, opponent)
		}
		want, spent := baseline.play(samples)
		theirs += spent
		singly += timeSamples(b, arena, samples, 1, want)
		together += timeSamples(b, arena, samples, 2*offsetsPerPair, want)
	}
	b.ReportMetric(theirs.Seconds(), "baseline-s")
	b.ReportMetric(theirs.Seconds()/singly.Seconds(), "x-baseline-search")
	b.ReportMetric(theirs.Seconds()/together.Seconds(), "x-baseline-tournament")
}

// drawSample keeps the two starts of an offset apart, as a search does.
func drawSample(random *rand.Rand, game *Game, a, b *Warrior) sample {
	starts := make([]int, 2*offsetsPerPair)
	for i := range offsetsPerPair {
		starts[i] = 1 + random.IntN(game.Starts(a, b)-2)
		starts[offsetsPerPair+i] = starts[i] - 1 + 2*(starts[i]%2)
	}
	return sample{a, b, starts, make([]sim.Result, len(starts))}
}

// timeSamples plays a batch of each sample in turn, and checks every outcome.
func timeSamples(b *testing.B, arena sim.Arena, samples []sample, batch int, want []sim.Outcome) time.Duration {
	b.Helper()
	for _, s := range samples {
		clear(s.results)
	}
	ctx, began := b.Context(), testkit.CPUTime()
	for from := 0; from < 2*offsetsPerPair; from += batch {
		for _, s := range samples {
			if err := arena.Play(ctx, s.a, s.b, s.starts[from:from+batch], s.results[from:from+batch]); err != nil {
				b.Fatal(err)
			}
		}
	}
	spent := testkit.CPUTime() - began
	for _, s := range samples {
		for i, got := range s.results {
			if got.Outcome != want[i] {
				b.Fatalf("start %d is a %v, and a %v in the baseline, for\n%v\n%v",
					s.starts[i], got.Outcome, want[i], s.a.instructions, s.b.instructions)
			}
		}
		want = want[len(s.results):]
	}
	return spent
}

// A sampleBaseline is testdata/chosen-battles.c, compiled in a folder of its own.
type sampleBaseline struct {
	*testing.B
	game    *Game
	program string
}

func newSampleBaseline(b *testing.B, game *Game) sampleBaseline {
	b.Helper()
	program := filepath.Join(b.TempDir(), "chosen-battles")
	compile := exec.CommandContext(b.Context(), "cc", "-O2", "-I", testkit.Shared(b, "tools"),
		"-o", program, "testdata/chosen-battles.c")
	if output, err := compile.CombinedOutput(); err != nil {
		b.Fatalf("compiling the baseline: %v\n%s", err, output)
	}
	return sampleBaseline{b, game, program}
}

// play gives the outcomes for a, sample after sample, and the CPU time of the battles.
func (c sampleBaseline) play(samples []sample) ([]sim.Outcome, time.Duration) {
	var input strings.Builder
	var firstMovers []int
	for i, s := range samples {
		aFile, bFile := c.save(fmt.Sprint("a", i), s.a), c.save(fmt.Sprint("b", i), s.b)
		for _, start := range s.starts {
			offset, first := place(s.a, start)
			firstMovers = append(firstMovers, first)
			if first == 0 {
				fmt.Fprintln(&input, aFile, bFile, offset-length(s.a))
			} else {
				fmt.Fprintln(&input, bFile, aFile, c.game.rules.CoreSize-offset-length(s.b))
			}
		}
	}
	command := exec.CommandContext(c.Context(), c.program)
	command.Dir, command.Stdin = filepath.Dir(c.program), strings.NewReader(input.String())
	output, err := command.Output()
	if err != nil {
		c.Fatal(err)
	}
	var digits string
	var seconds float64
	if _, err := fmt.Sscan(string(output), &digits, &seconds); err != nil || len(digits) != len(firstMovers) {
		c.Fatalf("the baseline printed %q for %d battles", output, len(firstMovers))
	}
	outcomes := make([]sim.Outcome, len(digits))
	for i, first := range firstMovers {
		outcomes[i] = sim.Outcome(digits[i] - '0')
		if first == 1 {
			outcomes[i] = sim.Win - outcomes[i]
		}
	}
	return outcomes, time.Duration(seconds * float64(time.Second))
}

func (c sampleBaseline) save(name string, warrior *Warrior) string {
	source := c.game.Print(warrior, sim.Header{})
	if err := os.WriteFile(filepath.Join(filepath.Dir(c.program), name), []byte(source), 0o600); err != nil {
		c.Fatal(err)
	}
	return name
}
