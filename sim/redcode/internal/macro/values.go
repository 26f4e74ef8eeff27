package macro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/sim/redcode/internal/expr"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// Evaluate gives the value of an expression that stands at a place, after reduce
// has taken from it what matters there. It warns where that may surprise.
func (p *Program) Evaluate(tokens []lex.Token, at lex.Place, reduce func(int64) int64) (int64, error) {
	result, fault := expr.Evaluate(tokens, at, &p.registers)
	if fault != nil {
		return 0, p.report.Errorf(fault.At, "%s", fault.Message).WithFix("%s", fault.Fix)
	}
	return p.review(result, tokens[0].Place, reduce), nil
}

func (p *Program) review(result expr.Result, at lex.Place, reduce func(int64) int64) int64 {
	value := reduce(result.PMARS)
	if value != reduce(result.Ordinary) {
		p.report.Warnf(at, "add parentheses to say which you mean",
			"pMARS makes this %d, which is used; ordinary precedence would give %d", result.PMARS, result.Ordinary)
	}
	if result.Unset != nil {
		p.report.Warnf(result.Unset.Place, "", "%q is not defined here, so it is taken as a register that nothing sets", result.Unset.Text)
	}
	return value
}

// assert checks an ;assert. As in pMARS, one that has no value is let pass.
func (p *Program) assert(line lex.Line) error {
	if i := slices.IndexFunc(line.Tokens, p.isKeyword); i >= 0 {
		p.report.Warnf(line.Tokens[i].Place, "", "this ;assert is not an expression, and is ignored")
		return nil
	}
	tokens, err := p.substitute(nil, line.Tokens, p.Length)
	if err != nil {
		return err
	}
	result, fault := expr.Evaluate(tokens, line.Place, &p.registers)
	if fault != nil {
		p.report.Warnf(fault.At, fault.Fix, "this ;assert is ignored: %s", fault.Message)
		return nil
	}
	if p.review(result, line.Place, func(value int64) int64 { return min(1, max(value, -value)) }) != 0 {
		return nil
	}
	return p.failedAssert(line)
}

// failedAssert names the settings that the condition asks about.
func (p *Program) failedAssert(line lex.Line) error {
	var settings []string
	for _, token := range line.Tokens {
		value, predefined := p.language.Predefined[token.Text]
		if setting := fmt.Sprintf("%s is %d", token.Text, value); predefined && !slices.Contains(settings, setting) {
			settings = append(settings, setting)
		}
	}
	if len(settings) == 0 {
		return p.report.Errorf(line.Place, "the ;assert fails")
	}
	other := "other rules"
	if p.failsOnCoreSize(line.Tokens) {
		other = "another core size"
	}
	return p.report.Errorf(line.Place, "the ;assert fails: this warrior is for %s (here %s)", other, strings.Join(settings, ", ")).
		WithFix("choose the rules that it was written for")
}

// failsOnCoreSize reports whether a clause of the condition that names CORESIZE
// is false. Clauses are what && joins, outside parentheses.
func (p *Program) failsOnCoreSize(condition []lex.Token) bool {
	begin, depth := 0, 0
	for i := 0; i <= len(condition); i++ {
		switch rest := condition[i:]; {
		case lex.Starts(rest, "("):
			depth++
		case lex.Starts(rest, ")"):
			depth--
		case len(rest) == 0, depth == 0 && lex.Starts(rest, "&") && lex.Starts(rest[1:], "&"):
			clause := condition[min(begin, i):i]
			begin = i + len("&&")
			if slices.ContainsFunc(clause, func(token lex.Token) bool { return token.Text == "CORESIZE" }) && p.isFalse(clause) {
				return true
			}
		}
	}
	return false
}

func (p *Program) isFalse(clause []lex.Token) bool {
	tokens, err := p.substitute(nil, clause, p.Length)
	if err != nil {
		return false
	}
	result, fault := expr.Evaluate(tokens, lex.Place{}, &p.registers)
	return fault == nil && result.PMARS == 0
}
