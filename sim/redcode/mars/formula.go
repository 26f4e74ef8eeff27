package mars

import (
	"fmt"
	"math"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
	"github.com/evolve/evolve/sim/redcode/internal/expr"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// A formula gives the points for a round that S of W warriors survive.
type formula struct {
	tokens    []lex.Token
	registers expr.Registers
}

// parseFormula reads a formula, and tries it on every number of survivors.
func parseFormula(text string, warriors int) (*formula, error) {
	lines := lex.Read(sim.Source{Text: strings.Join(strings.Fields(text), " ")}, lex.Current).Lines
	if len(lines) == 0 || strings.ContainsAny(text, `;\`) {
		return nil, fmt.Errorf("the score formula %q is not an expression", text)
	}
	f := formula{tokens: lines[0].Tokens}
	for _, token := range f.tokens {
		if token.Kind == lex.Word && !expr.IsRegister(token) {
			const allowed = "it may use W for the warriors, and S for the survivors"
			return nil, fmt.Errorf("the score formula %q names %q: %s", text, token.Text, allowed)
		}
	}
	f.registers.Preset("W", warriors)
	trial := f // the registers that it sets are forgotten
	for survivors := 1; survivors <= warriors; survivors++ {
		if _, fault := trial.points(survivors); fault != nil {
			return nil, fmt.Errorf("the score formula %q has no value when S is %d: %s", text, survivors, fault.Message)
		}
	}
	return &f, nil
}

func (f *formula) points(survivors int) (int64, *expr.Fault) {
	f.registers.Preset("S", survivors)
	result, fault := expr.Evaluate(f.tokens, lex.Place{}, &f.registers, lex.Current)
	return result.Used, fault
}

// score adds up a warrior's rounds, in pMARS's 32 bits.
func (f *formula) score(standing redcode.Standing) (total int32) {
	for i, rounds := range standing.Survived {
		points, fault := f.points(i + 1)
		if fault != nil {
			return math.MinInt32
		}
		total += int32(int64(rounds) * points)
	}
	return total
}
