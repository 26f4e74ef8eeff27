package playback

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// An Event is a kind of breakpoint. Its value names its flag, and its field in a page's address.
type Event string

// The events that stop a battle.
const (
	// OnRun is a process running a place. A label or a line runs wherever it has been copied to.
	OnRun Event = "break"
	// OnWrite is a write to a place's cell.
	OnWrite Event = "break-write"
	// OnDeath is the death of any process, whether or not it was its side's last.
	OnDeath Event = "break-death"
)

// AnySide is the [Condition.Where] of every side's deaths.
const AnySide = "any"

// A Condition is a breakpoint as a user spells it. It outlasts a battle, as a [Breakpoint] does not.
type Condition struct {
	On Event `json:"on"`
	// Where is a place as [Narrator.Find] reads it. For a death, it is a side or [AnySide].
	Where string `json:"where"`
}

// ReadConditions collects conditions from flags or fields that are named for their events.
func ReadConditions(values func(name string) []string) (conditions []Condition) {
	for _, event := range []Event{OnRun, OnWrite, OnDeath} {
		for _, where := range values(string(event)) {
			conditions = append(conditions, Condition{event, where})
		}
	}
	return conditions
}

// A Breakpoint is a condition, and what that stands for in one battle. For a death, the
// place has only its name and its owner.
type Breakpoint struct {
	Condition
	Place
	// Fault says why the condition stands for nothing. Such a breakpoint is never hit, but is
	// kept, since the next edit may bring its label back.
	Fault error
}

// ErrNoBreakpoints is the fault of every breakpoint on a map.
var ErrNoBreakpoints = errors.New("only a game in a core has breakpoints")

// Breakpoint finds what a condition stands for. It spells each place in one way, so that equal ones compare equal.
func (n *Narrator) Breakpoint(c Condition) Breakpoint {
	b := Breakpoint{Condition: c}
	switch {
	case !n.traces:
		b.Fault = ErrNoBreakpoints
	case c.On == OnDeath:
		b.Place, b.Fault = n.findMortal(strings.TrimSpace(c.Where))
	default:
		b.Place, b.Fault = n.Find(c.Where)
	}
	if b.Fault == nil {
		b.Where = b.Word
	}
	return b
}

// Breakpoints finds what conditions stand for, and leaves out repeats.
func (n *Narrator) Breakpoints(conditions []Condition) (breakpoints []Breakpoint) {
	seen := map[Condition]bool{}
	for _, condition := range conditions {
		if b := n.Breakpoint(condition); !seen[b.Condition] {
			seen[b.Condition], breakpoints = true, append(breakpoints, b)
		}
	}
	return breakpoints
}

// Check gives the fault of the first condition that has one.
func (n *Narrator) Check(conditions []Condition) error {
	for _, b := range n.Breakpoints(conditions) {
		if b.Fault != nil {
			return fmt.Errorf("cannot stop at %s: %w", b.Where, b.Fault)
		}
	}
	return nil
}

func (n *Narrator) findMortal(word string) (Place, error) {
	if strings.EqualFold(word, AnySide) {
		return Place{Name: "any side", Word: AnySide}, nil
	}
	if owner := n.findOwner(word); owner != 0 {
		return Place{Name: n.Name(owner - 1), Word: strconv.Itoa(owner), Owner: owner}, nil
	}
	return Place{}, fmt.Errorf("a side is a number from 1 to %d, a file's name or %q", n.sides, AnySide)
}

// String completes "Stop when …".
func (b Breakpoint) String() string {
	name := b.Name
	if b.Fault != nil {
		name = b.Where
	}
	switch b.On {
	case OnWrite:
		return name + " is written"
	case OnDeath:
		return "a process of " + name + " dies"
	}
	return name + " runs"
}

func (b *Breakpoint) matches(turn *sim.Turn) bool {
	switch {
	case b.Fault != nil:
		return false
	case b.On == OnDeath:
		return turn.Died && (b.Owner == 0 || b.Owner == 1+turn.Side)
	case b.On == OnWrite:
		return slices.ContainsFunc(turn.Wrote, func(cell int) bool { return slices.Contains(b.cells, cell) })
	case turn.Removed:
		return false
	case b.Owner != 0:
		return slices.Contains(b.code, turn.Origin)
	}
	return turn.Cell == b.Cell
}

// A Hit is the first turn of its tick to meet a breakpoint.
type Hit struct {
	Breakpoint Breakpoint
	Turn       sim.Turn
	// A battle cannot stop within a tick, so the next few are kept to be told too, and the rest counted.
	next   []Hit
	untold int
}

// then gives the hit that stands for the tick of a later one.
func (h *Hit) then(later *Hit) *Hit {
	const mostTold = 2
	switch {
	case h == nil || h.Turn.Tick != later.Turn.Tick:
		return later
	case len(h.next) < mostTold:
		h.next = append(h.next, *later)
	default:
		h.untold++
	}
	return h
}

// traceHits has a replay tell of each hit, until stop is called.
func traceHits(replay sim.Replay, breakpoints []Breakpoint, see func(*Hit)) (stop func()) {
	tracer, ok := replay.(sim.Tracer)
	if !ok {
		return func() {}
	}
	tracer.Trace(func(turn sim.Turn) {
		for i := range breakpoints {
			if breakpoints[i].matches(&turn) {
				turn.Wrote = slices.Clone(turn.Wrote)
				see(&Hit{Breakpoint: breakpoints[i], Turn: turn})
				return
			}
		}
	})
	return func() { tracer.Trace(nil) }
}

// DescribeHit says what stopped the battle.
func (n *Narrator) DescribeHit(hit Hit) string {
	told := []string{n.describeTurn(hit)}
	for _, next := range hit.next {
		told = append(told, "then "+n.describeTurn(next))
	}
	if hit.untold > 0 {
		told = append(told, "and "+text.Count(hit.untold)+" more")
	}
	return strings.Join(told, "; ")
}

func (n *Narrator) describeTurn(hit Hit) string {
	name, site := n.Name(hit.Turn.Side), n.site(hit.Turn.Site, hit.Turn.Side)
	switch hit.Breakpoint.On {
	case OnWrite:
		return fmt.Sprintf("%s wrote to %s, with %s", name, hit.Breakpoint.Name, site)
	case OnDeath:
		return fmt.Sprintf("process %d of %s died on %s", hit.Turn.Process, name, site)
	}
	return fmt.Sprintf("%s ran %s", name, site)
}
