package robots

import (
	"fmt"
	"testing"
	"time"

	"github.com/evolve/evolve/sim"
)

func TestEachHillScriptBeatsOneAndLosesToOne(t *testing.T) {
	game := defaultGame(t)
	arena := game.NewArena()
	names, hill := loadHill(t, game)
	if len(hill) < 8 {
		t.Fatalf("the hill has %d scripts", len(hill))
	}
	for i, a := range hill {
		beats, losesTo, row := 0, 0, ""
		for j, b := range hill {
			counts := tally(playAll(t, game, arena, a, b))
			row += fmt.Sprintf(" %3d-%-3d", counts[sim.Win], counts[sim.Loss])
			switch {
			case i == j && counts[sim.Win] != counts[sim.Loss]:
				t.Errorf("%s against itself: %v", names[i], counts)
			case counts[sim.Win] > counts[sim.Loss]:
				beats++
			case counts[sim.Win] < counts[sim.Loss]:
				losesTo++
			}
		}
		t.Logf("%-10s%s", names[i], row)
		if beats == 0 || losesTo == 0 {
			t.Errorf("%s beats %d scripts and loses to %d", names[i], beats, losesTo)
		}
	}
}

func TestHillScriptsDestroyAnIdleRobot(t *testing.T) {
	game := defaultGame(t)
	idle := assemble(t, game, "my_turn {}")
	names, hill := loadHill(t, game)
	for i, warrior := range hill {
		results := playAll(t, game, game.NewArena(), warrior, idle)
		if counts := tally(results); counts[sim.Loss] > 0 || 4*counts[sim.Win] < 3*len(results) {
			t.Errorf("%s: %d wins and %d losses in %d starts", names[i], counts[sim.Win], counts[sim.Loss], len(results))
		}
	}
}

// BenchmarkReportRobots plays the hill's round robin on the arena, and on the
// plain interpreter. Turns that the arena leaps over are not counted.
func BenchmarkReportRobots(b *testing.B) {
	const repeats = 10
	game := defaultGame(b)
	tuned := game.NewArena().(*arena)
	_, hill := loadHill(b, game)
	var tunedTime, plainTime time.Duration
	for b.Loop() {
		for i, first := range hill {
			for _, second := range hill[:i] {
				var results []sim.Result
				began := time.Now()
				for range repeats {
					results = playAll(b, game, tuned, first, second)
				}
				tunedTime += time.Since(began)
				began = time.Now()
				for start, result := range results {
					played := game.Replay(first, second, start).(*replay)
					played.work = func() uint32 { return result.Work } // or the plain time would hold a tuned battle
					if plain := sim.Finish(played); plain != result {
						b.Fatalf("start %d: the arena gives %+v, and the replay %+v", start, result, plain)
					}
				}
				plainTime += time.Since(began)
			}
		}
	}
	b.ReportMetric(float64(tuned.turns)/tunedTime.Seconds(), "turns/s")
	b.ReportMetric(repeats*plainTime.Seconds()/tunedTime.Seconds(), "x-replay")
}
