package koth

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func newGame(t testing.TB, rules Rules) *Game {
	t.Helper()
	game, err := New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func official(t testing.TB) *Game { return newGame(t, Presets()["koth"]) }

func assemble(t testing.TB, game *Game, text string) *Warrior {
	t.Helper()
	return testkit.Assemble(t, game, sim.Source{Name: "test.red", Text: text}).(*Warrior)
}

func play(t testing.TB, arena sim.Arena, a, b *Warrior, starts []int) []sim.Result {
	t.Helper()
	results := make([]sim.Result, len(starts))
	if err := arena.Play(t.Context(), a, b, starts, results); err != nil {
		t.Fatal(err)
	}
	return results
}

func playPlain(game *Game, a, b *Warrior, starts []int) []sim.Result {
	results := make([]sim.Result, len(starts))
	for i, start := range starts {
		results[i] = sim.Finish(game.Replay(a, b, start))
	}
	return results
}

// warriorFiles lists a folder of the checkout in order of name.
func warriorFiles(t testing.TB, folder string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(testkit.Root(), folder, "*.red"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no warriors in %s: %v", folder, err)
	}
	return files
}

func assembleFiles(t testing.TB, game *Game, files ...string) []*Warrior {
	t.Helper()
	var warriors []*Warrior
	for _, file := range files {
		warriors = append(warriors, assemble(t, game, testkit.Source(t, file).Text))
	}
	return warriors
}

const (
	hillFolder = "configs/hills/koth"
	// These were taken at even steps from four short runs against that hill.
	evolvedFolder = "sim/koth/testdata/evolved"
)

func hill(t testing.TB, game *Game) []*Warrior {
	t.Helper()
	return assembleFiles(t, game, warriorFiles(t, hillFolder)...)
}

// A tally counts battles by outcome.
type tally [3]int

func (t tally) String() string {
	return fmt.Sprintf("%d wins, %d losses, %d ties", t[sim.Win], t[sim.Loss], t[sim.Tie])
}

func playAll(t testing.TB, game *Game, arena sim.Arena, a, b *Warrior) (counts tally) {
	t.Helper()
	starts := make([]int, game.Starts(a, b))
	for i := range starts {
		starts[i] = i
	}
	for _, result := range play(t, arena, a, b, starts) {
		counts[result.Outcome]++
	}
	return counts
}
