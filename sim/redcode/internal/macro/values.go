package macro

import (
	"slices"

	"github.com/evolve/evolve/sim/redcode/internal/expr"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// Evaluate gives the value of an expression that stands at a place, after reduce
// has taken from it what matters there. It warns where that may surprise.
func (p *Program) Evaluate(tokens []lex.Token, at lex.Place, reduce func(int64) int64) (int64, error) {
	result, fault := expr.Evaluate(tokens, at, &p.registers, p.language.Version)
	if fault != nil {
		return 0, p.report.Errorf(fault.At, "%s", fault.Message).WithFix("%s", fault.Fix)
	}
	return p.review(result, tokens, reduce), nil
}

func (p *Program) review(result expr.Result, tokens []lex.Token, reduce func(int64) int64) int64 {
	value, version := reduce(result.Used), p.language.Version
	at, fix := tokens[0].Place, "add parentheses to say which you mean"
	if slices.ContainsFunc(tokens, func(token lex.Token) bool { return token.Constant == "VERSION" }) {
		fix = "it depends on VERSION"
	}
	if result.OtherRefuses {
		p.report.Warnf(at, fix, "pMARS %v cannot evaluate this; %v makes it %d, which is used",
			version.Other(), version, result.Used)
	} else if value != reduce(result.Other) {
		p.report.Warnf(at, fix, "pMARS %v makes this %d, which is used; %v makes it %d",
			version, result.Used, version.Other(), result.Other)
	}
	if unset := result.Unset; unset != nil {
		p.report.Warnf(unset.Place, "",
			"%q is not defined here, so it is taken as a register that nothing sets", unset.Text)
	}
	return value
}
