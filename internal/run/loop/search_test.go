package loop

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
)

func TestEvolutionBeatsRandomDraws(t *testing.T) {
	t.Parallel()
	score := func(randomShare int) float64 {
		run := startRun(t, "nano", nil, "search.parts=", "hill.sparring=0", "search.battles=300_000", "search.population=16",
			"search.islands=1", "search.founders=200", "search.budget=100_000", fmt.Sprint("search.random_share=", randomShare))
		mustSearch(t, run)
		request := fitness.Request{Warrior: genome.Program(must(run.Winner(t.Context())).Warrior), Sample: fitness.EveryStart}
		return must(run.judge().Rate(t.Context(), run.hill, []fitness.Request{request}))[0].Score
	}
	evolved, drawn := score(0), score(1)
	if t.Logf("evolution scores %.1f, and random draws %.1f", evolved, drawn); evolved < drawn+8 {
		t.Fail()
	}
}

func TestARunThatBeatsItsHillSparsWithItsChampions(t *testing.T) {
	t.Parallel()
	dead := filepath.Join(t.TempDir(), "dead.red")
	if err := os.WriteFile(dead, []byte("dat 0, 0\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for setting, want := range map[string]bool{"hill.spar_when_beaten=true": true, "hill.spar_when_beaten=false": false, "hill.warriors=@builtin": false} {
		run := startRun(t, "nano", nil, "hill.warriors="+dead, "search.parts=", "hill.sparring=0", "search.generations=2", "search.children=40", setting)
		last := mustSearch(t, run)
		partners := must(run.Opponents(must(run.store.Inputs(t.Context(), run.ID())).Seeds, runs.Sparring))
		if (len(partners) > 0) != want || len(last.Champion.Matchups) != run.HillSize()+len(partners) {
			t.Errorf("%s: %d partners, and %d matchups", setting, len(partners), len(last.Champion.Matchups))
		}
	}
}
