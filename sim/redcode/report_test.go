//go:build unix

package redcode

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// report plays each match on pMARS 0.9.5 and then here. Neither is charged for starting
// up or assembling, which on nano takes pMARS about as long as the battles.
func report(b *testing.B, preset string, matches []match) {
	pmars, game := testkit.PMARS(b), mustGame(b, Presets()[preset])
	arena := game.NewArena()
	var ours, theirs time.Duration
	for b.Loop() {
		for _, m := range matches {
			arguments := []string{"-P"}
			if m.rounds > 0 {
				arguments = []string{"-r", strconv.Itoa(m.rounds), "-F", strconv.Itoa(m.offset)}
			}
			want, spent := playPMARS(b, pmars, game.rules, append(arguments, m.files[:]...)...)
			_, overhead := runPMARS(b, pmars, game.rules, "-r", "0", m.files[0], m.files[1])
			theirs += spent - overhead

			first, second := m.warriors(b, game)
			began := testkit.CPUTime()
			got := m.play(b, game, arena, first, second)
			ours += testkit.CPUTime() - began
			if got != want {
				b.Fatalf("%v: got %+v, and pMARS %+v", m.files, got, want)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.Seconds()/float64(b.N), "s")
	b.ReportMetric(theirs.Seconds()/float64(b.N), "baseline-s")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "x-baseline")
}

func BenchmarkReportNano(b *testing.B) { report(b, "nano", readMatches(b, "nano_all_offsets.tsv")) }

func BenchmarkReportTiny(b *testing.B) { report(b, "tiny", readMatches(b, "tiny_all_offsets.tsv")) }

func BenchmarkReportWilkies(b *testing.B) {
	matches := readMatches(b, "wilkies_all_offsets.tsv")[:6]
	for i := range matches {
		matches[i].rounds, matches[i].offset = 300, 4000
	}
	report(b, "94", matches)
}

// The leaders are those that the field took from a list of the live hill's top warriors.
func BenchmarkReportLeaders(b *testing.B) {
	var files []string
	for _, line := range testkit.Source(b, testkit.Shared(b, "games/field/MANIFEST.tsv")).Lines() {
		if file, origin, _ := strings.Cut(line, "\t"); strings.HasPrefix(file, "94nop/") && strings.HasPrefix(origin, "martinus/") {
			files = append(files, testkit.Shared(b, "games/field/"+file))
		}
	}
	var matches []match
	for i := 1; i < len(files); i += 2 {
		matches = append(matches, match{files: [2]string{files[i-1], files[i]}, rounds: 200, offset: 4000})
	}
	report(b, "94nop", matches)
}

// BenchmarkCandidates plays as a search does: mutants against a hill, a few starts at a time.
func BenchmarkCandidates(b *testing.B) {
	for _, preset := range []string{"nano", "tiny", "94nop"} {
		game, hill := realWarriors(b, preset)
		random, arena := rand.New(rand.NewPCG(1, 7)), game.NewArena()
		candidates := make([]*Warrior, 1009)
		for i := range candidates {
			candidates[i] = mutant(b, random, game, hill)
		}
		for _, batch := range []int{1, 16} {
			starts, results := sim.Spread(game.Starts(nil, nil))[:batch], make([]sim.Result, batch)
			b.Run(fmt.Sprintf("%s/starts=%d", preset, batch), func(b *testing.B) {
				began := testkit.CPUTime()
				for i := 0; b.Loop(); i++ {
					if err := arena.Play(b.Context(), candidates[i/8%len(candidates)], hill[i%len(hill)], starts, results); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.N*batch)/(testkit.CPUTime()-began).Seconds(), "battles/cpu-s")
			})
		}
		b.Run(preset+"/profile", func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				arena.Profile(candidates[i%len(candidates)])
			}
		})
	}
}
