package vm42

import (
	"path/filepath"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func TestEveryBuiltInChampionBeatsALoneSurvivor(t *testing.T) {
	game := newGame(t, "vm42")
	paths, _ := filepath.Glob(filepath.Join(testkit.Root(), "configs/hills/vm42/*.s"))
	if len(paths) < 8 {
		t.Fatalf("the hill has only %d champions", len(paths))
	}
	arena, results := game.NewArena(), make([]sim.Result, 2)
	for _, path := range paths {
		warrior, warnings, err := game.Assemble(testkit.Source(t, path), sim.Use{})
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		if err := arena.Play(t.Context(), warrior, champion(t, game, survivor), []int{0, 1}, results); err != nil {
			t.Fatal(err)
		}
		if results[0].Outcome != sim.Win || results[1].Outcome != sim.Win {
			t.Errorf("%s: %+v", filepath.Base(path), results)
		}
	}
}
