package vm42

import (
	"maps"
	"slices"

	"github.com/evolve/evolve/sim"
)

var _ sim.SourceMapper = (*Game)(nil)

// MapSource gives each byte's line, and the label of an instruction's first byte.
func (g *Game) MapSource(source sim.Source, _ sim.Use) (lines []sim.SourceLine) {
	a := assembler{lexer: newLexer(source), labels: map[string]int{}}
	if isLinked(source) || a.readHeader() != nil {
		return nil
	}
	for a.skipEmptyLines(); a.token.kind != fileEnd; a.skipEmptyLines() {
		line := sim.SourceLine{Line: a.token.line}
		if a.readLine() != nil {
			return nil
		}
		for len(lines) < len(a.code) {
			lines = append(lines, line)
		}
	}
	for _, label := range slices.Sorted(maps.Keys(a.labels)) {
		if at := a.labels[label]; at < len(lines) && lines[at].Label == "" {
			lines[at].Label = label
		}
	}
	return lines
}
