package arena

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/sim"
)

const (
	keys = "q quit  space pause  ←→ step  ↑↓ speed  [] jump  r restart  e end"
	// narrowestLog is the least width at which a log is put beside its map.
	narrowestLog = 30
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
	var footer []string
	for side := range m.frame.Sides {
		footer = append(footer, m.describeSide(side))
	}
	footer = append(footer, m.describeClock(), faint.Render(keys))

	lines := []string{bold.Render(text.Line(m.Title))}
	lines = append(lines, m.body(max(m.height-len(footer)-1, 1))...)
	lines = append(lines, footer...)
	return lipgloss.NewStyle().MaxWidth(m.width).MaxHeight(m.height).Render(strings.Join(lines, "\n"))
}

// body is the board, with the log beside it or else below it.
func (m *model) body(height int) []string {
	board := drawBoard(m.frame, m.width, height)
	room := m.width - lipgloss.Width(board[0]) - 2
	switch {
	case len(m.frame.Log) == 0:
		return board
	case room < narrowestLog:
		return append(board, drawLog(m.frame.Log, m.width, height-len(board))...)
	}
	log := strings.Join(drawLog(m.frame.Log, room, height), "\n")
	both := lipgloss.JoinHorizontal(lipgloss.Top, strings.Join(board, "\n"), "  ", log)
	return strings.Split(lipgloss.PlaceVertical(height, lipgloss.Top, both), "\n")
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

func (m *model) name(side int) string {
	if side >= len(m.Names) {
		return fmt.Sprintf("side %d", side+1)
	}
	return text.Clip(text.Line(m.Names[side]), 24)
}

func (m *model) describeSide(index int) string {
	side, widest := m.frame.Sides[index], 0
	for other := range m.frame.Sides {
		widest = max(widest, lipgloss.Width(m.name(other)))
	}
	line := sideStyle(index).Width(widest + 4).Render("█ " + m.name(index))
	if m.frame.Columns == 0 {
		line += fmt.Sprintf("processes %-6s ", text.Count(side.Processes))
	}
	return line + text.Line(side.Status)
}

func (m *model) describeClock() string {
	state := text.Count(m.speed) + " a second"
	switch {
	case m.outcome != "":
		state = lipgloss.NewStyle().Bold(true).Reverse(true).Render(" " + m.outcome + " ")
	case m.paused:
		state = "paused"
	}
	return fmt.Sprintf("tick %s  %s  %s", text.Count(m.frame.Tick), state, text.Line(m.frame.Status))
}
