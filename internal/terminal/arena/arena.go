// Package arena shows any [sim.Replay] of one to four sides in a terminal.
//
// A timer pulses thirty times a second. Each pulse moves a target tick on by the
// speed, and steps the replay towards it for a bounded time, so keys are heard
// however heavy the battle is. A replay only goes forwards: to go back is to open
// a new one, and keep the old picture until it has caught up.
//
// The board is drawn as glyphs where they fit. Otherwise it is drawn in half
// blocks, two to a character, each standing for as many cells as it must.
package arena

import (
	"context"
	"errors"
	"os"
	"time"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/term"

	"github.com/evolve/evolve/sim"
)

// Options say what to watch. Their text may come from users.
type Options struct {
	Title string
	// Names follow the order of a frame's sides.
	Names []string
	// Open sets the battle up afresh, each time the watcher goes back.
	Open func() sim.Replay
}

// Watch plays the battle on the terminal until the watcher quits.
func Watch(ctx context.Context, options Options) error {
	if !term.IsTerminal(int(os.Stdout.Fd())) || os.Getenv("TERM") == "dumb" {
		return errors.New("a battle can only be watched on a terminal, and the output is not one")
	}
	_, err := tea.NewProgram(newModel(options), tea.WithContext(ctx), tea.WithoutSignalHandler()).Run()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

const (
	pulsesPerSecond = 30
	pulsePeriod     = time.Second / pulsesPerSecond
	// Speeds are in ticks a second. A map's tick is a whole turn, and a battle in a
	// small core is short, so those start slower.
	coreSpeed, smallCoreSpeed, mapSpeed, topSpeed = 512, 32, 4, 1 << 16
	smallCore                                     = 1000 // cells
)

type model struct {
	Options
	replay       sim.Replay
	tick, target int
	over         bool
	// frame and outcome are what is on the screen. The outcome is empty until the end.
	frame   sim.Frame
	outcome string

	paused  bool
	pulsing bool // a pulse is on its way
	speed   int
	// owed is the part of a tick that past pulses have earned, in thirtieths.
	owed          int
	width, height int
}

type pulse struct{}

func newModel(options Options) *model {
	m := &model{Options: options, replay: options.Open(), speed: coreSpeed}
	if m.frame = m.replay.Frame(); m.frame.Columns > 0 {
		m.speed = mapSpeed
	} else if len(m.frame.Owners) < smallCore {
		m.speed = smallCoreSpeed
	}
	return m
}

func (m *model) Init() tea.Cmd { return m.nextPulse() }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case tea.KeyPressMsg:
		if quit := m.press(message.String()); quit {
			return m, tea.Quit
		}
		m.catchUp()
	case pulse:
		m.pulsing = false
		if !m.paused && m.tick == m.target {
			m.owed += m.speed
			m.target, m.owed = m.tick+m.owed/pulsesPerSecond, m.owed%pulsesPerSecond
		}
		m.catchUp()
	}
	return m, m.nextPulse()
}

// nextPulse lets the timer rest while nothing moves.
func (m *model) nextPulse() tea.Cmd {
	if m.pulsing || m.tick == m.target && (m.paused || m.over) {
		return nil
	}
	m.pulsing = true
	return tea.Tick(pulsePeriod, func(time.Time) tea.Msg { return pulse{} })
}

func (m *model) press(key string) (quit bool) {
	switch key {
	case "q", "esc", "ctrl+c":
		return true
	case "space", "p":
		m.paused = !m.paused
	case "right", "l", "n":
		m.paused, m.target = true, m.target+1
	case "left", "h", "b":
		m.paused, m.target = true, max(m.target-1, 0)
	case "pgdown", "]":
		m.target += 2 * m.speed
	case "pgup", "[":
		m.target = max(m.target-2*m.speed, 0)
	case "up", "+", "=", "k":
		m.speed = min(2*m.speed, topSpeed)
	case "down", "-", "j":
		m.speed = max(m.speed/2, 1)
	case "r", "home":
		m.target = 0
	case "e", "end":
		m.target = 1 << 30
	}
	return false
}

// catchUp steps towards the target, for no longer than a pulse.
func (m *model) catchUp() {
	if m.target < m.tick {
		m.replay, m.tick, m.over = m.Open(), 0, false
	}
	for began := time.Now(); m.tick < m.target && !m.over && time.Since(began) < pulsePeriod; m.tick++ {
		m.over = !m.replay.Step()
	}
	if m.over {
		m.target = m.tick
	}
	if rewinding := m.tick < m.target && m.target < m.frame.Tick; rewinding {
		return
	}
	if m.frame, m.outcome = m.replay.Frame(), ""; m.over {
		m.outcome = m.verdict(m.replay.Result())
	}
}

// verdict names the winner where the first side's result tells who it is.
func (m *model) verdict(result sim.Result) string {
	verdict, sides := "The battle is over", len(m.frame.Sides)
	switch {
	case sides > 1 && result.Outcome == sim.Win:
		verdict = m.name(0) + " wins"
	case sides == 2 && result.Outcome == sim.Loss:
		verdict = m.name(1) + " wins"
	case sides == 2:
		verdict = "A tie"
	}
	if result.Cut {
		verdict += ", by verdict: the work budget ran out"
	}
	return verdict
}
