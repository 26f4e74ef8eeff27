package arena

import (
	"slices"
	"time"

	"github.com/evolve/evolve/internal/view/playback"
)

type backwardSearch struct {
	*playback.BackwardSearch
	// keepsCell leaves the chosen cell alone, so that the search can be repeated.
	keepsCell bool
	// failure is what to say if it finds nothing.
	failure string
}

// debug obeys the keys that set breakpoints or run backwards.
func (m *model) debug(key string) {
	here := m.narrator.Listing(m.timeline.Replay(), m.frame, m.chosen, 0)[0]
	address := m.narrator.Address(m.chosen)
	switch key {
	case "x":
		m.toggle(playback.Condition{On: playback.OnRun, Where: address}, isAt(playback.OnRun, here))
	case "X":
		if here.Line == 0 {
			m.message = "This cell holds no line of a source"
			return
		}
		m.toggle(playback.Condition{On: playback.OnRun, Where: playback.LineWord(here.Owner, here.Line)}, isAt(playback.OnRun, here))
	case "w":
		m.toggle(playback.Condition{On: playback.OnWrite, Where: address}, isAt(playback.OnWrite, here))
	case "d":
		isDeath := func(b playback.Breakpoint) bool { return b.On == playback.OnDeath }
		m.toggle(playback.Condition{On: playback.OnDeath, Where: playback.AnySide}, isDeath)
	case "C":
		m.runBackwards(m.frame.Tick-1, m.breakpoints, backwardSearch{failure: "No breakpoint was hit before this"})
	case "W":
		write, until := m.narrator.Breakpoint(playback.Condition{On: playback.OnWrite, Where: address}), m.frame.Tick
		if write.Fault != nil {
			m.message = write.Fault.Error()
			return
		}
		if m.isStopped() && m.hit.Breakpoint.Condition == write.Condition {
			until-- // that write has been seen
		}
		m.runBackwards(until, []playback.Breakpoint{write}, backwardSearch{keepsCell: true, failure: "Nothing wrote to " + address + " before this"})
	}
}

// isAt tells the breakpoints that a line of the listing is marked for.
func isAt(on playback.Event, listed playback.Listed) func(playback.Breakpoint) bool {
	return func(b playback.Breakpoint) bool {
		switch {
		case b.On != on || b.Fault != nil:
			return false
		case on == playback.OnRun && b.Line != 0:
			return b.Owner == listed.Owner && b.Line == listed.Line
		}
		return b.Cell == listed.Cell
	}
}

// toggle clears the breakpoints that are like a condition, or else sets it.
func (m *model) toggle(condition playback.Condition, isLike func(playback.Breakpoint) bool) {
	b := m.narrator.Breakpoint(condition)
	switch {
	case b.Fault != nil:
		m.message = b.Fault.Error()
	case slices.ContainsFunc(m.breakpoints, isLike):
		m.breakpoints, m.message = slices.DeleteFunc(m.breakpoints, isLike), "Cleared the breakpoint"
	default:
		m.breakpoints, m.message = append(m.breakpoints, b), "Stops when "+b.String()
	}
}

func (m *model) isStopped() bool { return m.hit != nil && m.hit.Turn.Tick == m.frame.Tick }

// stopAt turns to the process that hit a breakpoint, or to the cell where it died.
func (m *model) stopAt(hit *playback.Hit) {
	m.hit, m.message = hit, "Stopped: "+m.narrator.DescribeHit(*hit)
	m.target, m.paused, m.running, m.followed = hit.Turn.Tick, true, false, hit.Turn.Process
	if hit.Turn.Died {
		m.choose(hit.Turn.Cell)
	}
}

func (m *model) runBackwards(until int, breakpoints []playback.Breakpoint, search backwardSearch) {
	search.BackwardSearch = m.timeline.SearchBackwards(until, slices.Clone(breakpoints))
	m.search, m.target, m.paused, m.running, m.keptTick = &search, m.frame.Tick, true, false, 0
}

// searchBackwards goes on with any search, for no longer than a pulse.
func (m *model) searchBackwards() {
	search := m.search
	if search == nil {
		return
	}
	hit, done := search.Continue(time.Now().Add(pulsePeriod))
	if !done {
		return
	}
	m.search, m.message = nil, search.failure
	if hit != nil {
		m.stopAt(hit)
	}
	if hit != nil && search.keepsCell {
		m.choose(hit.Breakpoint.Cell)
	}
}
