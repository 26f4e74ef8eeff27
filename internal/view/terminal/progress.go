package terminal

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
)

// Progress shows how a search goes: one live line on a terminal, and a plain line
// every few seconds anywhere else.
type Progress struct {
	out       *os.File
	live      bool
	objective fitness.Objective

	workers   func() string // nil without a cluster
	following sync.WaitGroup
	closed    chan struct{}

	mutex   sync.Mutex
	state   string // empty before the first update
	unshown bool
	shown   time.Time
}

// NewProgress makes a display for a search with that objective.
func NewProgress(out *os.File, objective fitness.Objective) *Progress {
	return &Progress{out: out, live: isLive(out), objective: objective, closed: make(chan struct{})}
}

func isLive(out *os.File) bool { return term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb" }

// Update takes the latest state, and shows it unless it has only just shown one.
func (p *Progress) Update(state report.Progress) {
	p.set(p.describe(state))
	if state.Champion == nil && !p.live {
		p.mutex.Lock()
		p.shown = time.Time{} // the first score should not wait its turn
		p.mutex.Unlock()
	}
}

// Scoring is Update for a closing score or a ranking.
func (p *Progress) Scoring(state report.Scoring) {
	line := fmt.Sprintf("scoring: %s of %s battles", text.Count(state.Battles), text.Count(state.Total))
	if state.Ranked > 0 {
		line = fmt.Sprintf("ranking the hill: %.0f%%", 100*state.Ranked)
	}
	p.set(line + timeLeft(state.Left))
}

func timeLeft(left time.Duration) string {
	if left < 0 {
		return ""
	}
	return "  " + left.Round(time.Second).String() + " left"
}

func (p *Progress) set(state string) {
	p.mutex.Lock()
	p.state, p.unshown = state, true
	p.mutex.Unlock()
	p.refresh()
}

func (p *Progress) refresh() {
	pause := 5 * time.Second
	if p.live {
		pause = 100 * time.Millisecond
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if time.Since(p.shown) >= pause && !isPrompting(p.out) {
		p.show()
	}
}

// Close shows the last state, and ends the line.
func (p *Progress) Close() {
	close(p.closed)
	p.following.Wait()
	if p.unshown {
		p.show()
	}
	if p.live && !p.shown.IsZero() {
		fmt.Fprint(p.out, strings.Repeat("\n", len(p.lines())))
	}
}

func (p *Progress) lines() (lines []string) {
	if p.state != "" {
		lines = append(lines, p.state)
	}
	if p.workers != nil {
		lines = append(lines, p.workers())
	}
	return lines
}

// show leaves the cursor on the first line of a live display.
func (p *Progress) show() {
	const eraseRest, lineUp = "\x1b[K", "\x1b[A"
	lines := p.lines()
	p.unshown, p.shown = false, time.Now()
	if !p.live {
		fmt.Fprintln(p.out, strings.Join(lines, "  "))
		return
	}
	// A line that wrapped could not be drawn over.
	if width, _, err := term.GetSize(int(p.out.Fd())); err == nil && width > 1 {
		for i := range lines {
			lines[i] = text.Clip(lines[i], width-1)
		}
	}
	fmt.Fprint(p.out, "\r"+strings.Join(lines, eraseRest+"\n")+eraseRest+strings.Repeat(lineUp, len(lines)-1))
}

func (p *Progress) describe(state report.Progress) string {
	if state.Champion == nil {
		return "breeding generation 0" + timeLeft(state.Left)
	}
	line := fmt.Sprintf("gen %d  best %.1f", state.Generation, state.Champion.Score)
	if p.objective == fitness.Points {
		line += fmt.Sprintf(" (%d pts)", state.Champion.Points)
	} else if p.objective.Ranked() {
		line += fmt.Sprintf(" (%s %.1f)", p.objective, state.Champion.ObjectiveScore)
	}
	if !state.Champion.Exact {
		line += " sampled"
	}
	if state.Battles == 0 { // a resumed run has no rates yet
		return line + timeLeft(state.Left)
	}
	seconds := max(state.Elapsed.Seconds(), 0.001)
	return fmt.Sprintf("%s%s  %s candidates/s  %s battles/s", line, timeLeft(state.Left),
		text.Rough(float64(state.Candidates)/seconds), text.Rough(float64(state.Battles)/seconds))
}
