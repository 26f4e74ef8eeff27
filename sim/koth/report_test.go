//go:build unix

package koth

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// A match is a pair, every start of it in the search's order, and the baseline's count.
type match struct {
	a, b   *Warrior
	starts []int
	want   tally
}

// A race times an arena beside koth-baseline.c on one core.
type race struct {
	*testing.B
	game    *Game
	arena   sim.Arena
	program string
}

func newRace(b *testing.B) race {
	b.Helper()
	game := official(b)
	return race{b, game, game.NewArena(), testkit.Baseline(b, "koth-baseline")}
}

// baseline plays a file against each of some others, and adds to the time spent.
func (r race) baseline(file string, opponents []string, spent *time.Duration) (matches []match) {
	for _, opponent := range opponents {
		command := exec.CommandContext(r.Context(), r.program, file, opponent)
		output, err := command.Output()
		if err != nil {
			r.Fatal(err)
		}
		*spent += command.ProcessState.UserTime()
		pair := assembleFiles(r, r.game, file, opponent)
		m := match{a: pair[0], b: pair[1], starts: sim.Spread(r.game.Starts(pair[0], pair[1]))}
		counts := strings.TrimPrefix(string(output), file+"\t"+opponent)
		if _, err := fmt.Sscan(counts, &m.want[sim.Win], &m.want[sim.Loss], &m.want[sim.Tie]); err != nil {
			r.Fatal(err)
		}
		matches = append(matches, m)
	}
	return matches
}

// tuned plays the same battles as the search would: a batch against each
// opponent in turn. It checks the counts, and adds to the time spent.
func (r race) tuned(matches []match, batch int, spent *time.Duration) {
	got, results := make([]tally, len(matches)), make([]sim.Result, batch)
	began := testkit.UserTime()
	for from := 0; from < 2*r.game.rules.CoreSize; from += batch {
		for i, m := range matches {
			starts := m.starts[min(from, len(m.starts)):min(from+batch, len(m.starts))]
			if err := r.arena.Play(r.Context(), m.a, m.b, starts, results); err != nil {
				r.Fatal(err)
			}
			for _, result := range results[:len(starts)] {
				got[i][result.Outcome]++
			}
		}
	}
	*spent += testkit.UserTime() - began
	for i, m := range matches {
		if got[i] != m.want {
			r.Fatalf("ours has %v and the baseline %v, for\n%v\n%v", got[i], m.want, m.a.instructions, m.b.instructions)
		}
	}
}

func BenchmarkReportHillRoundRobin(b *testing.B) {
	r, files := newRace(b), warriorFiles(b, hillFolder)
	var ours, theirs time.Duration
	for i, file := range files {
		r.tuned(r.baseline(file, files[i+1:], &theirs), 2*r.game.rules.CoreSize, &ours)
	}
	b.ReportMetric(theirs.Seconds(), "baseline-s")
	b.ReportMetric(ours.Seconds(), "evolve-s")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "x-baseline")
}
