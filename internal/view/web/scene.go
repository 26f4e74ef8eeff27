package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

// A scene is what the browser draws.
type scene struct {
	// Frame is nil where the request's time ran out before the tick: ask again.
	Frame *sim.Frame `json:"frame"`
	Tick  int        `json:"tick"`
	// Outcome is the first warrior's, once the battle is over.
	Outcome string `json:"outcome,omitempty"`
	Cut     bool   `json:"cut,omitempty"`
	// Cell is that of the followed process, or else the one asked for. Listing says
	// what it holds, and in a core those around it.
	Cell      int                `json:"cell"`
	Listing   []playback.Listed  `json:"listing"`
	Following playback.Following `json:"following"`
	// Robots are those on a map.
	Robots []sim.Process `json:"robots,omitempty"`
	// Ending is nil until the end has been found.
	Ending *ending `json:"ending,omitempty"`
}

// An ending tells how a battle finished.
type ending struct {
	Tick int `json:"tick"`
	// Summary is the first warrior's part in it: "a loss at tick 802".
	Summary string  `json:"summary"`
	Verdict string  `json:"verdict"`
	Deaths  []death `json:"deaths"`
}

type death struct {
	Side  int                 `json:"side"`
	Story []playback.Sentence `json:"story"`
}

// A viewpoint is the moment of a battle that a request asks for, and what it follows there.
// A run to a breakpoint begins at the tick from.
type viewpoint struct{ from, tick, cell, process int }

// answer serves JSON about the battle that a request names. Where that takes too
// long to open, the answer is the zero A, and the browser asks again.
func answer[A any](s *replays, ask func(*http.Request, viewpoint, *openBattle, time.Time) A) http.HandlerFunc {
	return s.ifCurrent(func(w http.ResponseWriter, r *http.Request) {
		numbers := &numbers{request: r}
		key, deadline := numbers.battle(), time.Now().Add(workPerRequest)
		at := viewpoint{int(numbers.get("from")), int(numbers.get("tick")), int(numbers.get("cell")), int(numbers.get("process"))}
		if numbers.err != nil {
			http.Error(w, numbers.err.Error(), http.StatusBadRequest)
			return
		}
		var reply A
		err := s.with(r.Context(), key, deadline, func(battle *openBattle) { reply = ask(r, at, battle, deadline) })
		switch {
		case s.isOutdated(r): // a save may have come just before the battle was found
			w.WriteHeader(http.StatusResetContent)
		case err != nil:
			http.Error(w, err.Error(), http.StatusNotFound)
		default:
			writeJSON(w, reply)
		}
	})
}

func writeJSON(w http.ResponseWriter, reply any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(reply) // it fails only where the reader has gone
}

// askScene gives the scene at a tick, or how near to it one request has got.
func askScene(r *http.Request, at viewpoint, battle *openBattle, deadline time.Time) scene {
	const mostLog, around = 400, 5
	timeline, narrator := battle.timeline, battle.narrator
	if !timeline.Seek(at.tick, deadline) {
		return scene{Tick: timeline.Tick()}
	}
	replay := timeline.Replay()
	frame := replay.Frame()
	if r.FormValue("getters") == "hide" {
		frame.Log = slices.DeleteFunc(frame.Log, func(event sim.Event) bool { return event.Getter })
	}
	frame.Log = frame.Log[max(len(frame.Log)-mostLog, 0):]

	seen := scene{Frame: &frame, Tick: timeline.Tick(), Ending: battle.ending()}
	seen.Following, seen.Cell = narrator.Follow(replay, at.process, at.cell%len(frame.Owners))
	seen.Listing = narrator.Listing(replay, frame, seen.Cell, around)
	if lister, ok := replay.(sim.ProcessLister); ok && frame.Columns > 0 {
		seen.Robots = slices.Collect(lister.Processes())
	}
	if timeline.Over() {
		result := timeline.End().Result
		seen.Outcome, seen.Cut = result.Outcome.String(), result.Cut
	}
	return seen
}

// askEnd searches on for the end. The scene has no frame, and its tick is how far the search has got.
func askEnd(_ *http.Request, _ viewpoint, battle *openBattle, _ time.Time) scene {
	// Requests take turns, so a short stretch keeps the controls quick meanwhile.
	reached := battle.timeline.FindEnd(time.Now().Add(workPerRequest / 4))
	return scene{Tick: reached, Ending: battle.ending()}
}

// A found place is a cell, or else a message. It is neither while the battle opens.
type found struct {
	Cell    *int   `json:"cell,omitempty"`
	Message string `json:"message,omitempty"`
}

// askPlace reads an address or a label that the watcher typed.
func askPlace(r *http.Request, _ viewpoint, battle *openBattle, _ time.Time) found {
	place, err := battle.narrator.Find(r.FormValue("place"))
	if err != nil {
		return found{Message: err.Error()} // a slip of the watcher's is an answer, not a failed request
	}
	return found{Cell: &place.Cell}
}

// summarise gives the tick at which the first warrior died, if others fought on after that.
func summarise(end playback.End) string {
	outcome, last := end.Result.Outcome, text.Count(end.Tick)
	for _, fallen := range end.Deaths {
		if died := fallen.Clues[0].Tick; fallen.Side == 0 && !fallen.StillRunning && died < end.Tick {
			return fmt.Sprintf("a %s at tick %s, in a battle that ends at %s", outcome, text.Count(died), last)
		}
	}
	return fmt.Sprintf("a %s at tick %s", outcome, last)
}

func (b *openBattle) ending() *ending {
	end := b.timeline.End()
	if end == nil {
		return nil
	}
	verdict := b.narrator.Verdict(*end)
	told := &ending{Tick: end.Tick, Summary: summarise(*end), Verdict: verdict, Deaths: []death{}}
	for _, fallen := range end.Deaths {
		told.Deaths = append(told.Deaths, death{fallen.Side, b.narrator.Explain(fallen)})
	}
	return told
}
