package arena

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
)

// A march is a battle in which each side takes one more cell a tick, until the second wins at tick 10.
type march struct{ tick, cells, columns, sides int }

func (m *march) Step() bool         { m.tick = min(m.tick+1, 10); return m.tick < 10 }
func (m *march) Inspect(int) string { return "" }
func (m *march) Result() sim.Result { return sim.Result{Outcome: sim.Loss} }

func (m *march) Frame() sim.Frame {
	frame := sim.Frame{Tick: m.tick, Columns: m.columns, Owners: make([]uint8, m.cells)}
	if m.cells <= 4096 {
		frame.Glyphs = slices.Repeat([]string{"0f"}, m.cells)
	}
	for side := range m.sides {
		frame.Sides = append(frame.Sides, sim.Side{Processes: 1, Cells: []int{side*m.cells/m.sides + m.tick}})
	}
	if m.columns > 0 {
		frame.Log = []sim.Event{{Text: "says \x1b]0;hello\a"}}
	}
	return frame
}

func watching(t *testing.T, battle march, width, height int) *model {
	warriors := []playback.Warrior{{Name: "one\x1b[2J"}, {Name: "two"}}
	m, err := newModel(Options{Battle: Battle{
		Title: "\x1b[2J", Warriors: warriors, Open: func() sim.Replay { return new(battle) }, Notices: []string{"\x1b[2J"},
	}})
	if err != nil {
		t.Fatal(err)
	}
	m.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return m
}

func TestEveryBoardFitsEveryTerminal(t *testing.T) {
	for _, battle := range []march{{cells: 80, sides: 2}, {cells: 8192, sides: 1}, {cells: 4096, sides: 4}, {cells: 8000, sides: 36}, {cells: 195, columns: 15, sides: 2}} {
		for _, size := range [][2]int{{1, 1}, {20, 9}, {60, 30}, {80, 24}, {200, 75}} {
			width, height := size[0], size[1]
			board := strings.Join(drawBoard(battle.Frame(), shades(battle.Frame(), 0), width, height), "\n")
			screen := watching(t, battle, width, height).screen()
			for _, picture := range []string{board, screen} {
				if w, h := lipgloss.Size(picture); w > width || h > height {
					t.Errorf("%+v takes %dx%d of %dx%d", battle, w, h, width, height)
				}
			}
			if strings.Contains(screen, "\x1b[2J") || strings.Contains(screen, "\x1b]") {
				t.Errorf("%+v lets an escape code through", battle)
			}
			if width >= 80 && !strings.Contains(screen, "q quit") {
				t.Errorf("%+v pushes the keys off %dx%d", battle, width, height)
			}
		}
	}
}

func TestAProcessShowsInAShrunkenCore(t *testing.T) {
	frame := (&march{cells: 8192, sides: 2}).Frame()
	for cell := range frame.Owners {
		frame.Owners[cell] = 2
	}
	pixels := slices.Concat(fitCore(shades(frame, 1), 80, 38)...)
	if !slices.Contains(pixels, process+1) || !slices.Contains(pixels, process+2) {
		t.Error("a process is hidden by its neighbours")
	}
}

func TestASharedCellHidesNeitherSide(t *testing.T) {
	frame := sim.Frame{Owners: make([]uint8, 3), Sides: []sim.Side{{Cells: []int{0, 1}}, {Cells: []int{1, 2}}}}
	if got := shades(frame, 0); !slices.Equal(got, []shade{process + 1, shared, process + 2}) {
		t.Errorf("got %v", got)
	}
}

func settle(m *model) {
	for !m.arrived() || m.wantsVerdict {
		m.Update(pulse{})
	}
}

func TestDebuggingAWarriorAlone(t *testing.T) {
	game, err := koth.New(koth.Presets()["koth"])
	if err != nil {
		t.Fatal(err)
	}
	source := sim.Source{Text: "top jmp aim 0\naim add #4 fire\nfire mov #9 #-6\njmp top 0\ndat 0 2"}
	program := testkit.Assemble(t, game, source)
	m, err := newModel(Options{Battle: Battle{
		Warriors: []playback.Warrior{playback.NewWarrior(game, "a.red", program, source, sim.Use{})},
		Open:     func() sim.Replay { return game.ReplayAlone(program) },
	}, Breakpoints: []playback.Condition{{On: playback.OnRun, Where: "fire"}}})
	if err != nil {
		t.Fatal(err)
	}
	m.Update(tea.WindowSizeMsg{Width: 120, Height: 40})
	for _, step := range []struct{ keys, want string }{
		{"", "Stopped: a.red ran MOV #9 #-4 at 2 (line 3, fire)"},
		{"n", "Process 1 of a.red, at 0"},
		{"gfire\rx", "fire     0002  MOV #9 #-4"},
		{"gfir\r", "did you mean fire?"},
		{"g-2\rwc", "Stopped: a.red wrote to 8190, with MOV #9 #-2 at 2"},
		{"c", "In cycle 13, a.red died on DAT #0 #0 at 0, where its own code had been (line 1, top)."},
	} {
		for _, key := range step.keys {
			m.Update(tea.KeyPressMsg{Code: key, Text: strings.TrimSpace(string(key))})
		}
		if settle(m); !strings.Contains(m.screen(), step.want) {
			t.Fatalf("after %q, want %q in\n%s", step.keys, step.want, m.screen())
		}
	}
}

func TestKeysMoveThroughTheBattle(t *testing.T) {
	m := watching(t, march{cells: 4096, sides: 2}, 200, 75)
	for _, step := range []struct {
		key  rune
		tick int
	}{{tea.KeyRight, 1}, {tea.KeyRight, 2}, {tea.KeyLeft, 1}, {'e', 10}, {tea.KeyRight, 10}, {tea.KeyLeft, 9}, {'r', 0}} {
		m.Update(tea.KeyPressMsg{Code: step.key})
		settle(m)
		screen := m.screen()
		if !strings.Contains(screen, fmt.Sprintf("tick %d ", step.tick)) || strings.Contains(screen, "two wins") != (step.tick == 10) {
			t.Fatalf("after %q, want tick %d:\n%s", step.key, step.tick, screen[strings.LastIndex(screen, "tick"):])
		}
	}
}
