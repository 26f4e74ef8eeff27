package redcode

import "github.com/evolve/evolve/sim"

var _ sim.SourceMapper = (*Game)(nil)

// MapSource gives each instruction's label, and the line that has its opcode. The
// rounds of a FOR share their lines.
func (g *Game) MapSource(source sim.Source, use sim.Use) (lines []sim.SourceLine) {
	program, err := g.firstPass(source, use)
	if err != nil {
		return nil
	}
	labels := program.Labels()
	for _, statement := range program.Statements {
		if _, isInstruction := spelt(statement.Opcode, Opcodes); isInstruction {
			lines = append(lines, sim.SourceLine{Line: int(statement.Opcode.Line), Label: labels[len(lines)]})
		}
	}
	return lines
}
