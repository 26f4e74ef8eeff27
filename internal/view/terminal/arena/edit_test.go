package arena

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
)

func TestDebuggingThroughEdits(t *testing.T) {
	t.Parallel()
	rules := koth.Presets()["koth"]
	rules.Cycles = 100
	game, err := koth.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	alone := func(text string) Battle {
		source := sim.Source{Text: strings.ReplaceAll(text, "|", "\n")}
		program := testkit.Assemble(t, game, source)
		warrior := playback.NewWarrior(game, "a.red", program, source, sim.Use{})
		return Battle{Warriors: []playback.Warrior{warrior}, Open: func() sim.Replay { return game.ReplayAlone(program) }}
	}
	m, err := newModel(Options{Battle: alone("add #1 #9|jmp -1 0"), Breakpoints: []playback.Condition{{On: playback.OnRun, Where: "a.red:2"}}})
	if err != nil {
		t.Fatal(err)
	}
	m.Update(tea.WindowSizeMsg{Width: 120, Height: 40})
	for _, step := range []struct{ edit, keys, tick, want string }{
		{"", "", "tick 2 ", "Stopped: a.red ran JMP -1 0 at 1 (line 2)"},
		{"", "cc", "tick 6 ", "Stopped"},
		{"", "C", "tick 4 ", "Stopped"},
		{"dat 0 0|jmp -1 0", "", "tick 1 ", "After the edit: a.red dies in cycle 1"},
		{"add #1 #9|add #1 #8|jmp -2 0", "", "tick 4 ", "After the edit: a.red is still alive in cycle 100"},
		{"", "c", "tick 6 ", "Stopped: a.red ran JMP -2 0 at 2 (line 3)"},
		{"", "g9\rW", "tick 4 ", "Stopped: a.red wrote to 9"},
		{"", "W", "tick 1 ", "Stopped: a.red wrote to 9"},
		{"", "W", "tick 1 ", "Nothing wrote to 9 before this"},
		{"", "g1:3\rXg1\rX", "tick 1 ", "Stops when a.red line 2 runs"},
		{"add #1 #9|add #1 #8|jmp 5 0", "Xdc", "tick 4 ", "Stopped: process 1 of a.red died on DAT #0 #0 at 7"},
	} {
		if step.edit != "" {
			m.Update(open(alone(step.edit)))
		}
		for _, key := range step.keys {
			settle(m)
			m.Update(tea.KeyPressMsg{Code: key, Text: strings.TrimSpace(string(key))})
		}
		if settle(m); !strings.Contains(m.screen(), step.tick) || !strings.Contains(m.screen(), step.want) {
			t.Fatalf("%+v:\n%s", step, m.screen())
		}
	}
}
