package web

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/evolve/evolve/sim"
)

const (
	mostStages = 8
	// mostOpening bounds the replays being set up, since one that must first play
	// the earlier rounds of a series can take long, and cannot be stopped.
	mostOpening = 2
	mostLog     = 400
)

// A theatre keeps a few replays open where they were last seen. A replay only
// goes forwards, so this makes playing cheap, and going back opens another.
// Requests take turns, which keeps a watcher to one core.
type theatre struct {
	mutex   sync.Mutex
	stages  []*stage // the latest used last
	opening []*stage
}

type stage struct {
	key battleKey
	// ready is closed once replay is set.
	ready  chan struct{}
	replay sim.Replay
	tick   int
	over   bool
}

// A scene is what the browser draws.
type scene struct {
	// Frame is nil where the request's time ran out before the tick: ask again.
	Frame *sim.Frame `json:"frame"`
	Tick  int        `json:"tick"`
	// Outcome is the first warrior's, once the battle is over.
	Outcome string `json:"outcome,omitempty"`
	Cut     bool   `json:"cut,omitempty"`
	// Listing says what the chosen cell holds, and in a core those around it.
	Listing []listed `json:"listing"`
}

type listed struct {
	Cell int    `json:"cell"`
	Text string `json:"text"`
}

// scene steps a battle to a tick or to its end. It calls load where no replay will do.
func (t *theatre) scene(key battleKey, tick, cell int, load func() (open func() sim.Replay, err error)) (scene, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	deadline := time.Now().Add(workPerRequest)
	stage, err := t.stage(key, tick, load)
	if err != nil {
		return scene{}, err
	}
	select {
	case <-stage.ready:
	case <-time.After(time.Until(deadline)):
		return scene{}, nil
	}
	for ; stage.tick < tick && !stage.over; stage.tick++ {
		if time.Now().After(deadline) {
			return scene{Tick: stage.tick}, nil
		}
		stage.over = !stage.replay.Step()
	}
	frame := stage.replay.Frame()
	frame.Log = frame.Log[max(len(frame.Log)-mostLog, 0):]
	seen := scene{Frame: &frame, Tick: stage.tick, Listing: listing(stage.replay, frame, cell%len(frame.Owners))}
	if stage.over {
		result := stage.replay.Result()
		seen.Outcome, seen.Cut = result.Outcome.String(), result.Cut
	}
	return seen, nil
}

func listing(replay sim.Replay, frame sim.Frame, chosen int) (lines []listed) {
	cells := len(frame.Owners)
	around := min(9, (cells-1)/2)
	if frame.Columns > 0 {
		around = 0
	}
	for offset := -around; offset <= around; offset++ {
		cell := (chosen + offset + cells) % cells
		text := replay.Inspect(cell)
		// A game with glyphs has its own way to name a cell, and does so itself.
		if frame.Glyphs == nil {
			text = fmt.Sprintf("%0*d  %s", len(fmt.Sprint(cells-1)), cell, text)
		}
		lines = append(lines, listed{cell, text})
	}
	return lines
}

// stage finds the replay that is nearest before a tick, or begins to open one.
// While too many are opening, it gives a stage that is never ready.
func (t *theatre) stage(key battleKey, tick int, load func() (func() sim.Replay, error)) (*stage, error) {
	var nearest *stage
	for _, s := range t.stages {
		if s.key == key && s.tick <= tick && (nearest == nil || s.tick > nearest.tick) {
			nearest = s
		}
	}
	if nearest == nil {
		if t.opening = slices.DeleteFunc(t.opening, (*stage).isReady); len(t.opening) >= mostOpening {
			return &stage{}, nil
		}
		open, err := load()
		if err != nil {
			return nil, err
		}
		nearest = &stage{key: key, ready: make(chan struct{})}
		t.opening = append(t.opening, nearest)
		go func() {
			nearest.replay = open()
			close(nearest.ready)
		}()
	}
	t.stages = append(slices.DeleteFunc(t.stages, func(s *stage) bool { return s == nearest }), nearest)
	t.stages = slices.Delete(t.stages, 0, max(len(t.stages)-mostStages, 0))
	return nearest, nil
}

func (s *stage) isReady() bool {
	select {
	case <-s.ready:
		return true
	default:
		return false
	}
}
