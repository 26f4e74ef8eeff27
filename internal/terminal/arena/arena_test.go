package arena

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/evolve/evolve/sim"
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

func watching(battle march, width, height int) *model {
	m := newModel(Options{Title: "\x1b[2J", Names: []string{"one\x1b[2J", "two"}, Open: func() sim.Replay { return new(battle) }})
	m.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return m
}

func TestEveryBoardFitsEveryTerminal(t *testing.T) {
	for _, battle := range []march{{cells: 80, sides: 2}, {cells: 8192, sides: 1}, {cells: 4096, sides: 4}, {cells: 195, columns: 15, sides: 2}} {
		for _, size := range [][2]int{{1, 1}, {20, 9}, {60, 30}, {80, 24}, {200, 75}} {
			width, height := size[0], size[1]
			board := strings.Join(drawBoard(battle.Frame(), width, height), "\n")
			screen := watching(battle, width, height).screen()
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
	pixels := slices.Concat(fitCore(shades(frame), 80, 38)...)
	if !slices.Contains(pixels, mostSides+1) || !slices.Contains(pixels, mostSides+2) {
		t.Error("a process is hidden by its neighbours")
	}
}

func TestKeysMoveThroughTheBattle(t *testing.T) {
	m := watching(march{cells: 4096, sides: 2}, 200, 75)
	for _, step := range []struct {
		key  rune
		tick int
	}{{tea.KeyRight, 1}, {tea.KeyRight, 2}, {tea.KeyLeft, 1}, {'e', 10}, {tea.KeyRight, 10}, {tea.KeyLeft, 9}, {'r', 0}} {
		m.Update(tea.KeyPressMsg{Code: step.key})
		for m.tick != m.target {
			m.Update(pulse{})
		}
		screen := m.screen()
		if !strings.Contains(screen, fmt.Sprintf("tick %d ", step.tick)) || strings.Contains(screen, "two wins") != (step.tick == 10) {
			t.Fatalf("after %q, want tick %d:\n%s", step.key, step.tick, screen[strings.LastIndex(screen, "tick"):])
		}
	}
}
