package redcode_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// builtInWarriors calls visit with each warrior of each built-in hill.
func builtInWarriors(t *testing.T, visit func(preset string, source sim.Source)) {
	t.Helper()
	for preset, hill := range map[string]string{
		"nano": "nano", "tiny": "tiny", "94nop": "94nop", "94": "94nop", "88": "88", "lp": "lp", "mp": "94nop",
	} {
		paths, _ := filepath.Glob(filepath.Join(testkit.Root(), "configs", "hills", hill, "*.red"))
		if len(paths) < 8 {
			t.Errorf("the %s hill has %d warriors, want at least 8", hill, len(paths))
		}
		for _, strategy := range []string{"paper", "stone", "scanner", "clear", "imp", "quickscan"} {
			if !strings.Contains(strings.Join(paths, "\n"), string(filepath.Separator)+strategy) {
				t.Errorf("the %s hill has no %s", hill, strategy)
			}
		}
		for _, path := range paths {
			if preset == "mp" && strings.HasPrefix(filepath.Base(path), "bred-") {
				continue // it borrows only the others
			}
			visit(preset, testkit.Source(t, path))
		}
	}
}

func TestBuiltInHillsAssembleCleanly(t *testing.T) {
	builtInWarriors(t, func(preset string, source sim.Source) {
		warrior, warnings, err := gameOfPreset(t, preset).Assemble(source, sim.Use{})
		if err != nil || len(warnings) > 0 {
			t.Errorf("under %s: error %v, warnings %v", preset, err, warnings)
			return
		}
		if header := warrior.Header(); header.Name == "" || header.Author != "evolve" || header.Comment == "" {
			t.Errorf("%s has the header %q", source.Name, header)
		}
	})
}

func TestBuiltInWarriorsBeatASittingDuck(t *testing.T) {
	builtInWarriors(t, func(preset string, source sim.Source) {
		game := gameOfPreset(t, preset)
		warrior, duck := testkit.Assemble(t, game, source), testkit.Assemble(t, game, sim.Source{Text: "jmp 0, #1"})
		results := make([]sim.Result, 40)
		if err := game.NewArena().Play(t.Context(), warrior, duck, sim.Spread(game.Starts(warrior, duck))[:len(results)], results); err != nil {
			t.Fatal(err)
		}
		var outcomes [3]int
		for _, result := range results {
			outcomes[result.Outcome]++
		}
		if outcomes[sim.Win] <= outcomes[sim.Loss] {
			t.Errorf("%s has %v losses, ties and wins", source.Name, outcomes)
		}
	})
}
