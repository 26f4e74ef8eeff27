// Package arena shows any [sim.Replay] in a terminal, with a debugger's controls.
//
// A timer pulses thirty times a second. Each pulse moves a target tick on by the
// speed, and steps the replay towards it for a bounded time, so keys are heard
// however heavy the battle is. Going back keeps the old picture until the replay
// has caught up from a snapshot. A slower timer asks whether the warriors were edited.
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

	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

// A Battle is what to watch. Its text may come from users.
type Battle struct {
	Title string
	// Warriors follow the order of a frame's sides.
	Warriors []playback.Warrior
	Open     func() sim.Replay
	// Notices stay on the screen for as long as the battle does.
	Notices []string
	// Outdated says that a file has been saved since, but does not assemble.
	Outdated bool
}

// Options say what to watch, and where to stop.
type Options struct {
	Battle
	Breakpoints []playback.Condition
	// Edited, if set, is asked a few times a second for a battle to take the place of the last.
	Edited func() (battle Battle, changed bool)
}

// Watch plays the battle on the terminal until the watcher quits.
func Watch(ctx context.Context, options Options) error {
	m, err := newModel(options)
	if err != nil {
		return err
	}
	if !term.IsTerminal(int(os.Stdout.Fd())) || os.Getenv("TERM") == "dumb" {
		return errors.New("a battle can only be watched on a terminal, and the output is not one")
	}
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithoutSignalHandler()).Run()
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
	theEnd                                        = 1 << 30
)

type model struct {
	openBattle
	edited func() (Battle, bool)
	target int
	// keptTick is where the watcher was before an edit made the battle too short, and otherwise 0.
	keptTick int
	// wantsVerdict says that an edit's verdict has yet to be found and told.
	wantsVerdict bool
	// running says that breakpoints apply on the way to the target.
	running bool
	// frame is what is on the screen. end is nil unless it is the last.
	frame sim.Frame
	end   *playback.End

	// chosen is the cell in the middle of the listing. It keeps to the followed process, if any.
	chosen, followed int
	following        playback.Following
	breakpoints      []playback.Breakpoint
	// hit is what stopped the battle last. search is nil unless it is running backwards.
	hit    *playback.Hit
	search *backwardSearch
	// typed is the place that the watcher is typing, while asking.
	asking         bool
	typed, message string
	// toggled turns round the usual choice of whether to show the listing or the getters.
	toggled bool

	paused  bool
	pulsing bool // a pulse is on its way
	speed   int
	// owed is the part of a tick that past pulses have earned, in thirtieths.
	owed          int
	width, height int
}

type pulse struct{}

func newModel(options Options) (*model, error) {
	m := &model{openBattle: open(options.Battle), edited: options.Edited, speed: coreSpeed, followed: 1}
	m.show()
	if m.frame.Columns > 0 {
		m.speed = mapSpeed
	} else if len(m.frame.Owners) < smallCore {
		m.speed = smallCoreSpeed
	}
	if err := m.narrator.Check(options.Breakpoints); err != nil {
		return nil, err
	}
	m.breakpoints = m.narrator.Breakpoints(options.Breakpoints)
	if m.breakpoints != nil {
		m.target, m.running = theEnd, true
	}
	return m, nil
}

func (m *model) Init() tea.Cmd { return tea.Batch(m.nextPulse(), m.awaitEdit()) }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = message.Width, message.Height
	case tea.KeyPressMsg:
		if quit := m.press(message); quit {
			return m, tea.Quit
		}
		m.catchUp()
	case unedited:
		return m, m.awaitEdit()
	case openBattle:
		m.replace(message)
		m.catchUp()
		return m, tea.Batch(m.nextPulse(), m.awaitEdit())
	case pulse:
		m.pulsing = false
		if !m.paused && m.arrived() {
			m.owed += m.speed
			m.target, m.owed, m.running = m.target+m.owed/pulsesPerSecond, m.owed%pulsesPerSecond, true
		}
		m.catchUp()
		m.findVerdict()
	}
	return m, m.nextPulse()
}

func (m *model) arrived() bool { return m.timeline.Tick() == m.target && m.search == nil }

// nextPulse lets the timer rest while nothing moves.
func (m *model) nextPulse() tea.Cmd {
	if m.pulsing || m.arrived() && !m.wantsVerdict && (m.paused || m.timeline.Over()) {
		return nil
	}
	m.pulsing = true
	return tea.Tick(pulsePeriod, func(time.Time) tea.Msg { return pulse{} })
}

// catchUp steps towards the target, for no longer than a pulse.
func (m *model) catchUp() {
	m.searchBackwards()
	var breakpoints []playback.Breakpoint
	if m.running {
		breakpoints = m.breakpoints
	}
	hit := m.timeline.Run(m.target, time.Now().Add(pulsePeriod), breakpoints)
	if hit != nil {
		m.stopAt(hit)
	}
	if m.timeline.Over() {
		m.target = m.timeline.Tick()
	}
	if rewinding := !m.arrived() && m.target < m.frame.Tick; !rewinding {
		m.show()
	}
}

// show takes the picture from the replay. On reaching the end, it turns to the death.
func (m *model) show() {
	replay, wasOver := m.timeline.Replay(), m.end != nil
	m.frame, m.end = replay.Frame(), nil
	if m.timeline.Over() {
		m.end = m.timeline.End()
	}
	if death := m.death(); death != nil && !wasOver && !m.isStopped() {
		m.chosen, m.followed = death.Clues[0].Cell, 0
	}
	m.following, m.chosen = m.narrator.Follow(replay, m.followed, m.chosen)
}

// death is the one to tell of at the end: the first side's, or else the last to fall.
func (m *model) death() (told *sim.Death) {
	if m.end == nil {
		return nil
	}
	for i := range m.end.Deaths {
		told = &m.end.Deaths[i]
		if told.Side == 0 {
			break
		}
	}
	return told
}
