package arena

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

const (
	// narrowestLog is the least width at which a log is put beside its map.
	narrowestLog = 30
	listingWidth = 48
	// mostListedSides get a line each. More share lines.
	mostListedSides = 4
)

func (m *model) View() tea.View {
	view := tea.NewView(m.screen())
	view.AltScreen = true
	return view
}

func (m *model) screen() string {
	if m.width == 0 || m.height == 0 {
		return ""
	}
	bold, faint := lipgloss.NewStyle().Bold(true), lipgloss.NewStyle().Faint(true)
	help := []string{faint.Render(playKeys), faint.Render(coreKeys), faint.Render(stopKeys)}
	if m.frame.Columns > 0 {
		help = []string{faint.Render(playKeys), faint.Render(mapKeys)}
	}
	footer := slices.Concat(m.describeNotices(), m.describeSides(), []string{m.describeClock()}, m.describeChoice())
	// The keys stay on the screen, whatever else is pushed off it.
	footer = append(footer[:min(len(footer), max(m.height-len(help)-2, 0))], help...)

	lines := slices.Concat([]string{bold.Render(text.Line(m.Title))}, m.body(max(m.height-len(footer)-1, 1)), footer)
	return lipgloss.NewStyle().MaxWidth(m.width).MaxHeight(m.height).Render(strings.Join(lines, "\n"))
}

// body is the board, with a core's listing beside it, or a map's log beside or below it.
func (m *model) body(height int) []string {
	cells := shades(m.frame, m.chosen)
	if m.frame.Columns == 0 {
		if !m.showsListing(height) {
			return drawBoard(m.frame, cells, m.width, height)
		}
		return beside(drawBoard(m.frame, cells, m.width-listingWidth-2, height), m.drawListing(height), height)
	}
	board := drawBoard(m.numberRobots(), cells, m.width, height)
	log := m.frame.Log
	if !m.toggled {
		log = slices.DeleteFunc(slices.Clone(log), func(event sim.Event) bool { return event.Getter })
	}
	switch room := m.width - lipgloss.Width(board[0]) - 2; {
	case len(log) == 0:
		return board
	case room < narrowestLog:
		return append(board, drawLog(log, m.width, height-len(board))...)
	default:
		return beside(board, drawLog(log, room, height), height)
	}
}

// showsListing is usually true, but not where the listing would push a core's glyphs out.
func (m *model) showsListing(height int) bool {
	const narrowestBoard = 16
	room := m.width - listingWidth - 2
	costsGlyphs := glyphLayout(m.frame, m.width, height).columns > 0 && glyphLayout(m.frame, room, height).columns == 0
	return room >= narrowestBoard && costsGlyphs == m.toggled
}

func beside(left, right []string, height int) []string {
	both := lipgloss.JoinHorizontal(lipgloss.Top, strings.Join(left, "\n"), "  ", strings.Join(right, "\n"))
	return strings.Split(lipgloss.PlaceVertical(height, lipgloss.Top, both), "\n")
}

// numberRobots gives the frame with each robot of a squad marked by its number, not its letter.
func (m *model) numberRobots() sim.Frame {
	frame := m.frame
	lister, ok := m.timeline.Replay().(sim.ProcessLister)
	if !ok || m.timeline.Tick() != frame.Tick {
		return frame
	}
	frame.Glyphs = slices.Clone(frame.Glyphs)
	for robot := range lister.Processes() {
		if frame.Sides[robot.Side].Processes > 1 {
			frame.Glyphs[robot.Cell] = robot.Name[len(robot.Name)-1:] + frame.Glyphs[robot.Cell][1:]
		}
	}
	return frame
}

func (m *model) drawListing(height int) (lines []string) {
	const labelWidth = 8
	for _, listed := range m.narrator.Listing(m.timeline.Replay(), m.frame, m.chosen, (height-1)/2) {
		var marks strings.Builder
		for _, side := range listed.Sides[:min(len(listed.Sides), 2)] {
			marks.WriteString(sideStyle(side).Render("▸"))
		}
		label := fmt.Sprintf("%-*s ", labelWidth, text.Clip(text.Line(listed.Label), labelWidth))
		words := text.Clip(label+text.Line(listed.Text), listingWidth-3)
		style := sideStyle(int(m.frame.Owners[listed.Cell]) - 1).Reverse(listed.Cell == m.chosen)
		processes := lipgloss.PlaceHorizontal(2, lipgloss.Right, marks.String())
		lines = append(lines, m.breakMark(listed)+processes+style.Render(words))
	}
	return lines
}

func (m *model) breakMark(listed playback.Listed) string {
	switch {
	case slices.ContainsFunc(m.breakpoints, isAt(playback.OnWrite, listed)):
		return "w"
	case slices.ContainsFunc(m.breakpoints, isAt(playback.OnRun, listed)):
		return "x"
	}
	return " "
}

func (m *model) describeNotices() (lines []string) {
	notices := slices.Clone(m.Notices)
	for _, b := range m.breakpoints {
		if b.Fault != nil {
			notices = append(notices, fmt.Sprintf("Cannot stop at %s: %v", b.Where, b.Fault))
		}
	}
	for _, notice := range notices {
		for _, line := range m.wrap(text.Block(notice)) {
			lines = append(lines, lipgloss.NewStyle().Foreground(lipgloss.Red).Render(line))
		}
	}
	return lines
}

// drawLog gives the last lines of the log, exactly height of them.
func drawLog(log []sim.Event, width, height int) []string {
	lines := make([]string, height)
	for i, event := range log[max(len(log)-height, 0):] {
		style := sideStyle(event.Side).Faint(event.Kind == sim.Information).Bold(event.Kind == sim.Warning)
		line := fmt.Sprintf("%3d %s", event.Tick, text.Line(event.Text))
		lines[i] = style.Render(text.Clip(line, width))
	}
	return lines
}

func (m *model) wrap(words string) []string {
	return strings.Split(lipgloss.Wrap(words, m.width, ""), "\n")
}

func (m *model) name(side int) string { return text.Clip(text.Line(m.narrator.Name(side)), 24) }

func (m *model) describeSides() (lines []string) {
	widest := 0
	for side := range m.frame.Sides {
		widest = max(widest, lipgloss.Width(m.name(side)))
	}
	for index, side := range m.frame.Sides {
		line := sideStyle(index).Width(widest + 4).Render("█ " + m.name(index))
		if side.Player != 0 {
			line += fmt.Sprintf("player %d  ", side.Player)
		}
		switch {
		case len(m.frame.Sides) > mostListedSides:
			line += fmt.Sprintf("%-7s", text.Count(side.Processes))
		case m.frame.Columns == 0:
			line += fmt.Sprintf("processes %-6s %s", text.Count(side.Processes), text.Line(side.Status))
		default:
			line += text.Line(side.Status)
		}
		last := len(lines) - 1
		if len(m.frame.Sides) > mostListedSides && last >= 0 && lipgloss.Width(lines[last]+line) <= m.width {
			lines[last] += line
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

func (m *model) describeClock() string {
	state := text.Count(m.speed) + " a second"
	switch {
	case m.search != nil:
		state = "running back"
	case m.end != nil:
		state = lipgloss.NewStyle().Bold(true).Reverse(true).Render(" " + text.Line(m.narrator.Verdict(*m.end)) + " ")
	case m.target >= theEnd:
		state = "running on"
	case m.paused:
		state = "paused"
	}
	return fmt.Sprintf("tick %s  %s  %s", text.Count(m.frame.Tick), state, text.Line(m.frame.Status))
}

// describeChoice tells of the followed process or the chosen cell, and at the end of the death.
func (m *model) describeChoice() []string {
	line := m.following.Text
	switch {
	case m.asking:
		line = "Go to an address, a label or SIDE:LINE: " + m.typed + "█"
	case m.message != "":
		line = m.message
	case line == "":
		line = m.narrator.Listing(m.timeline.Replay(), m.frame, m.chosen, 0)[0].Text
	}
	lines := []string{text.Line(line)}
	if m.message != "" { // it may tell of several hits
		lines = m.wrap(lines[0])
	}
	if death := m.death(); death != nil {
		for _, sentence := range m.narrator.Explain(*death) {
			lines = append(lines, m.wrap(text.Line(sentence.Text))...)
		}
	}
	return lines
}
