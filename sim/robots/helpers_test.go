package robots

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// files stands in for the disk.
type files map[string]string

func (f files) read(path string) (sim.Source, error) {
	text, ok := f[path]
	if !ok {
		return sim.Source{}, fs.ErrNotExist
	}
	return sim.Source{Name: path, Text: text}, nil
}

func defaultGame(t testing.TB) *Game {
	t.Helper()
	game, err := New(Presets()["robots"], nil)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// gameOn makes a game of one map, whose rows are parted by slashes.
func gameOn(t testing.TB, grid, ruleset string) *Game {
	t.Helper()
	disk := files{"test.map": strings.ReplaceAll(grid, "/", "\n"), "test.toml": ruleset}
	game, err := New(Rules{Ruleset: "test.toml", Maps: []string{"test.map"}, Cycles: 20, Length: 100}, disk.read)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func assemble(t testing.TB, game *Game, text string) sim.Warrior {
	t.Helper()
	return testkit.Assemble(t, game, sim.Source{Name: "test.robot", Text: text})
}

func loadHill(t testing.TB, game *Game) (names []string, warriors []sim.Warrior) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testkit.Root(), "configs", "hills", "robots", "*.robot"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		warrior, warnings, err := game.Assemble(testkit.Source(t, path), sim.Use{})
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		names, warriors = append(names, strings.TrimSuffix(filepath.Base(path), ".robot")), append(warriors, warrior)
	}
	return names, warriors
}

func playAll(t testing.TB, game *Game, arena sim.Arena, a, b sim.Warrior) []sim.Result {
	t.Helper()
	starts := make([]int, game.Starts(a, b))
	for i := range starts {
		starts[i] = i
	}
	results := make([]sim.Result, len(starts))
	if err := arena.Play(t.Context(), a, b, starts, results); err != nil {
		t.Fatal(err)
	}
	return results
}

func tally(results []sim.Result) (counts [3]int) {
	for _, result := range results {
		counts[result.Outcome]++
	}
	return counts
}
