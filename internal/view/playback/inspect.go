package playback

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/evolve/evolve/sim"
)

// A Listed is a line of a listing.
type Listed struct {
	Cell int `json:"cell"`
	// Text has the cell's address and what it holds.
	Text string `json:"text"`
	// Label and Line are those of the code in the cell, which is Owner's as in [sim.Origin].
	Label string `json:"label,omitempty"`
	Line  int    `json:"line,omitempty"`
	Owner int    `json:"owner,omitempty"`
	// Sides have a process there.
	Sides []int `json:"sides,omitempty"`
}

// Listing says what a cell holds, and in a core so many cells on each side of it.
func (n *Narrator) Listing(replay sim.Replay, frame sim.Frame, chosen, around int) (lines []Listed) {
	around = min(around, (n.cells-1)/2)
	if n.columns > 0 {
		around = 0
	}
	for offset := -around; offset <= around; offset++ {
		cell := (chosen + offset + n.cells) % n.cells
		line := Listed{Cell: cell, Text: replay.Inspect(cell)}
		// A game with glyphs has its own way to name a cell, and does so itself.
		if frame.Glyphs == nil {
			line.Text = fmt.Sprintf("%0*d  %s", len(strconv.Itoa(n.cells-1)), cell, line.Text)
		}
		if tracer, ok := replay.(sim.Tracer); ok {
			origin := tracer.Origin(cell)
			line.Label, line.Line, line.Owner = n.Line(origin).Label, n.Line(origin).Line, origin.Owner
		}
		for index, side := range frame.Sides {
			if slices.Contains(side.Cells, cell) {
				line.Sides = append(line.Sides, index)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// A Following is the process that a watcher follows, and those to turn to next.
// Each of those is an id, or 0 where there is none.
type Following struct {
	// Process is nil unless it is alive. Text describes it even then.
	Process *sim.Process `json:"process"`
	Text    string       `json:"text"`
	// Next and Previous go round in the order of birth, and Here round the chosen cell.
	Next     int `json:"next"`
	Previous int `json:"previous"`
	Here     int `json:"here"`
	// Oldest has an entry for each side.
	Oldest []int `json:"oldest"`
}

// Follow finds the process with an id, or none for 0. It also gives the cell to
// show: that of the process if it is alive, and otherwise the chosen one.
func (n *Narrator) Follow(replay sim.Replay, id, chosen int) (following Following, shown int) {
	following = n.findProcesses(replay, id, chosen)
	if process := following.Process; process != nil && process.Cell != chosen {
		return n.findProcesses(replay, id, process.Cell), process.Cell
	}
	return following, chosen
}

func (n *Narrator) findProcesses(replay sim.Replay, id, chosen int) Following {
	f := Following{Oldest: make([]int, n.sides)}
	lister, ok := replay.(sim.ProcessLister)
	if !ok {
		return f
	}
	// As unsigned numbers, the distances wrap: the first comes after the last.
	nearer := func(best, candidate, direction int) int {
		if best == 0 || uint(direction*(candidate-id)-1) < uint(direction*(best-id)-1) {
			return candidate
		}
		return best
	}
	for process := range lister.Processes() {
		f.Next, f.Previous = nearer(f.Next, process.ID, 1), nearer(f.Previous, process.ID, -1)
		f.Oldest[process.Side] = min(cmp.Or(f.Oldest[process.Side], process.ID), process.ID)
		if process.Cell == chosen {
			f.Here = nearer(f.Here, process.ID, 1)
		}
		if process.ID == id {
			f.Process = new(process)
		}
	}
	switch p := f.Process; {
	case p != nil:
		name := cmp.Or(p.Name, fmt.Sprintf("Process %d", id))
		f.Text = fmt.Sprintf("%s of %s, at %s: %s", name, n.Name(p.Side), n.Address(p.Cell), lister.DescribeProcess(id))
	case id != 0:
		f.Text = fmt.Sprintf("Process %d is not alive in this %s", id, n.Unit())
	}
	return f
}
