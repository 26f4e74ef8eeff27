//go:build unix

package vm42codec

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// searchPairs are battles like those of a run from the built-in hill: its
// champions after up to seven edits, each against one of the field.
func searchPairs(t testing.TB, count int) (pairs [][2]sim.Warrior) {
	t.Helper()
	hill, field := builtIn(t), champions(t, filepath.Join(testkit.Shared(t, "games/field/vm42/train"), "*.s"))
	r, operators := rand.New(rand.NewPCG(1, 0)), New(newGame(t, isa.MaxCode), genome.Examples{Priors: hill}).Operators()
	for range count {
		mutant := pick(r, hill)
		for range r.IntN(8) {
			if child := pick(r, operators).Apply(r, mutant, pick(r, hill)); child != nil {
				mutant = child
			}
		}
		pairs = append(pairs, [2]sim.Warrior{mutant, pick(r, field)})
	}
	return pairs
}

// BenchmarkReportSearchBattles times those battles, in user processor time.
func BenchmarkReportSearchBattles(b *testing.B) {
	pairs, arena := searchPairs(b, 1000), newGame(b, isa.MaxCode).NewArena()
	var work, cut float64
	results, began := make([]sim.Result, 1), testkit.UserTime()
	for range b.N {
		for i, pair := range pairs {
			if err := arena.Play(b.Context(), pair[0], pair[1], []int{i % 2}, results); err != nil {
				b.Fatal(err)
			}
			work += float64(results[0].Work)
			if results[0].Cut {
				cut++
			}
		}
	}
	spent, battles := testkit.UserTime()-began, float64(b.N*len(pairs))
	b.ReportMetric(battles/spent.Seconds(), "battles/s")
	b.ReportMetric(work/battles, "work/battle")
	b.ReportMetric(float64(spent.Nanoseconds())/work, "ns/work")
	b.ReportMetric(100*cut/battles, "%cut")
}
