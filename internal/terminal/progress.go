package terminal

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/text"
)

// Progress shows how a search goes: one live line on a terminal, and a plain line
// every few seconds anywhere else.
type Progress struct {
	out       *os.File
	live      bool
	objective fitness.Objective
	shown     time.Time
	waiting   *engine.Progress // not shown yet
}

// NewProgress makes a display for a search with that objective.
func NewProgress(out *os.File, objective fitness.Objective) *Progress {
	return &Progress{out: out, live: term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb", objective: objective}
}

// Update takes the latest state, and shows it unless it has only just shown one.
func (p *Progress) Update(state engine.Progress) {
	pause := 5 * time.Second
	if p.live {
		pause = 100 * time.Millisecond
	}
	if p.waiting = &state; time.Since(p.shown) >= pause {
		p.show()
	}
}

// Close shows the last state, and ends the line.
func (p *Progress) Close() {
	if p.waiting != nil {
		p.show()
	}
	if p.live && !p.shown.IsZero() {
		fmt.Fprintln(p.out)
	}
}

func (p *Progress) show() {
	const eraseRest = "\x1b[K"
	line := p.describe(*p.waiting)
	p.waiting, p.shown = nil, time.Now()
	if !p.live {
		fmt.Fprintln(p.out, line)
		return
	}
	// A line that wrapped could not be drawn over.
	if width, _, err := term.GetSize(int(p.out.Fd())); err == nil && width > 1 {
		line = text.Clip(line, width-1)
	}
	fmt.Fprint(p.out, "\r"+line+eraseRest)
}

func (p *Progress) describe(state engine.Progress) string {
	best := fmt.Sprintf("best %.1f", state.Champion.Score)
	if p.objective == fitness.Points {
		best += fmt.Sprintf(" (%d pts)", state.Champion.Points)
	}
	parts := []string{fmt.Sprintf("gen %d", state.Generation), best}
	if state.Left >= 0 {
		parts = append(parts, state.Left.Round(time.Second).String()+" left")
	}
	seconds := max(state.Elapsed.Seconds(), 0.001)
	parts = append(parts,
		text.Rough(float64(state.Candidates)/seconds)+" candidates/s",
		text.Rough(float64(state.Battles)/seconds)+" battles/s")
	return strings.Join(parts, "  ")
}
