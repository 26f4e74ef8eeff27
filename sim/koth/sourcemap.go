package koth

import (
	"maps"
	"slices"

	"github.com/evolve/evolve/sim"
)

var _ sim.SourceMapper = (*Game)(nil)

// MapSource gives each instruction's line, and its label in lower case.
func (g *Game) MapSource(source sim.Source, _ sim.Use) []sim.SourceLine {
	asm := assembler{source: source, labels: map[string]int{}}
	if _, fault := asm.assemble(g.rules.Length); fault != nil {
		return nil
	}
	lines := make([]sim.SourceLine, len(asm.statements))
	for i, statement := range asm.statements {
		lines[i].Line = statement.a.line
	}
	for _, label := range slices.Sorted(maps.Keys(asm.labels)) {
		if at := asm.labels[label]; at < len(lines) && lines[at].Label == "" {
			lines[at].Label = label
		}
	}
	return lines
}
