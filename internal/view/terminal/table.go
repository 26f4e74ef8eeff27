// Package terminal writes results and progress for a person to read. Whatever a
// user named passes through internal/plumbing/text first.
package terminal

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// Table writes rows under a heading. A column of numbers is aligned to the right.
func Table(out io.Writer, heading []string, rows [][]string) {
	widths, worded := make([]int, len(heading)), make([]bool, len(heading))
	lines := append([][]string{heading}, rows...)
	for i, line := range lines {
		for column, cell := range line {
			widths[column] = max(widths[column], lipgloss.Width(text.Line(cell)))
			worded[column] = worded[column] || i > 0 && !isNumber(cell)
		}
	}
	for _, line := range lines {
		cells := make([]string, len(line))
		for column, cell := range line {
			cell = text.Line(cell)
			padding := strings.Repeat(" ", widths[column]-lipgloss.Width(cell))
			cells[column] = padding + cell
			if worded[column] {
				cells[column] = cell + padding
			}
		}
		fmt.Fprintln(out, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}

func isNumber(cell string) bool {
	number, _, _ := strings.Cut(strings.TrimPrefix(cell, "~"), " ± ")
	_, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSuffix(number, "%"), ",", ""), 64)
	return cell == "" || err == nil
}
