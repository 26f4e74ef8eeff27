package redcode

import (
	"strconv"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

var _ sim.Tunable = (*Game)(nil)

// Constants lists, in source order, the EQUs whose whole text is a number with
// or without a sign. Each ranges over one core's worth of values. A source whose
// first pass fails has none.
func (g *Game) Constants(source sim.Source) []sim.Constant {
	program, err := g.firstPass(source, sim.Use{})
	if err != nil {
		return nil
	}
	var constants []sim.Constant
	lineStarts, passed := lineStarts(source), 0
	for _, definition := range program.Definitions {
		tokens := definition.Body[0].Tokens
		value, isNumber := plainNumber(tokens)
		if !isNumber || len(definition.Body) > 1 {
			continue
		}
		first, digits := tokens[0], tokens[len(tokens)-1]
		begin := lineStarts[first.Line-1] + int(first.Column) - 1
		end := lineStarts[digits.Line-1] + int(digits.Column) - 1 + len(digits.Text)
		// A FOR comes back to the same text, and a backslash may split the digits.
		if begin < passed || source.Text[end-len(digits.Text):end] != digits.Text {
			continue
		}
		passed = end
		low := value / g.rules.CoreSize * g.rules.CoreSize
		if value < 0 {
			low -= g.rules.CoreSize - 1
		}
		constants = append(constants, sim.Constant{
			Name: definition.Name, Value: value, Begin: begin, End: end, Min: low, Max: low + g.rules.CoreSize - 1,
		})
	}
	return constants
}

func plainNumber(tokens []lex.Token) (value int, ok bool) {
	sign := ""
	if lex.Starts(tokens, "-") || lex.Starts(tokens, "+") {
		sign, tokens = tokens[0].Text, tokens[1:]
	}
	if len(tokens) != 1 {
		return 0, false
	}
	number, err := strconv.ParseInt(sign+tokens[0].Text, 10, 32)
	return int(number), err == nil
}

// lineStarts gives the offset in the text of each of the source's lines.
func lineStarts(source sim.Source) []int {
	var starts []int
	offset := 0
	for _, line := range source.Lines() {
		starts = append(starts, offset)
		offset += len(line) + 1
		if offset < len(source.Text) && source.Text[offset-1:offset+1] == "\r\n" {
			offset++
		}
	}
	return starts
}
