package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/evolve/evolve/internal/view/playback"
)

// The browser keeps the breakpoints, and names them in each request that needs them.
func conditionsOf(r *http.Request) []playback.Condition {
	return playback.ReadConditions(func(name string) []string { return r.URL.Query()[name] })
}

type shownBreakpoint struct {
	playback.Condition
	// Text reads "loop runs".
	Text  string `json:"text"`
	Fault string `json:"fault,omitempty"`
	Cell  int    `json:"cell"`
	Owner int    `json:"owner"`
	Line  int    `json:"line"`
}

// askBreakpoints says what breakpoints stand for. It first carries them across any edits since
// the request's edition. The list is nil only while the battle opens.
func (s *replays) askBreakpoints(r *http.Request, _ viewpoint, battle *openBattle, _ time.Time) []shownBreakpoint {
	conditions := conditionsOf(r)
	if edition, err := strconv.Atoi(r.FormValue("edition")); err == nil && s.files != nil {
		conditions = playback.Carry(conditions, s.files.Warriors(edition), battle.warriors)
	}
	list := []shownBreakpoint{}
	for _, b := range battle.narrator.Breakpoints(conditions) {
		shown := shownBreakpoint{Condition: b.Condition, Text: b.String(), Cell: b.Cell, Owner: b.Owner, Line: b.Line}
		if b.Fault != nil {
			shown.Fault = b.Fault.Error()
		}
		list = append(list, shown)
	}
	return list
}

// A progress is how far a run to a breakpoint has got.
type progress struct {
	// Done is false where the request's time ran out: ask again, and forwards from Tick.
	Done bool      `json:"done"`
	Tick int       `json:"tick"`
	Hit  *shownHit `json:"hit,omitempty"`
}

type shownHit struct {
	playback.Condition
	Text    string `json:"text"`
	Tick    int    `json:"tick"`
	Process int    `json:"process"`
	// Cell is the one written, or else the one where the process was. Owner and Line are those of the instruction.
	Cell  int `json:"cell"`
	Owner int `json:"owner"`
	Line  int `json:"line"`
}

func (b *openBattle) show(hit *playback.Hit) *shownHit {
	if hit == nil {
		return nil
	}
	turn := hit.Turn
	shown := &shownHit{
		Condition: hit.Breakpoint.Condition, Text: b.narrator.DescribeHit(*hit), Tick: turn.Tick, Process: turn.Process,
		Cell: turn.Cell, Owner: turn.Origin.Owner, Line: b.narrator.Line(turn.Origin).Line,
	}
	if shown.On == playback.OnWrite {
		shown.Cell = hit.Breakpoint.Cell
	}
	return shown
}

// askForward plays from one tick to another, or to the first breakpoint between them.
func askForward(r *http.Request, at viewpoint, battle *openBattle, deadline time.Time) progress {
	timeline := battle.timeline
	if !timeline.Seek(at.from, deadline) {
		return progress{Tick: at.from}
	}
	hit := timeline.Run(at.tick, deadline, battle.narrator.Breakpoints(conditionsOf(r)))
	done := hit != nil || timeline.Over() || timeline.Tick() == at.tick
	return progress{Done: done, Tick: timeline.Tick(), Hit: battle.show(hit)}
}

// askBackward looks for the latest hit of a breakpoint, up to a tick.
func askBackward(r *http.Request, at viewpoint, battle *openBattle, deadline time.Time) progress {
	if battle.search == nil || battle.searchQuery != r.URL.RawQuery {
		battle.search = battle.timeline.SearchBackwards(at.tick, battle.narrator.Breakpoints(conditionsOf(r)))
		battle.searchQuery = r.URL.RawQuery
	}
	hit, done := battle.search.Continue(deadline)
	return progress{Done: done, Hit: battle.show(hit)}
}
