package macro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/sim/redcode/internal/expr"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

// assert checks an ;assert. As in pMARS, one that has no value is let pass.
func (p *Program) assert(line lex.Line) error {
	if i := slices.IndexFunc(line.Tokens, p.isKeyword); i >= 0 {
		p.report.Warnf(line.Tokens[i].Place, "", "this ;assert is not an expression, and is ignored")
		return nil
	}
	condition, err := p.substitute(nil, line.Tokens, p.Length)
	if err != nil {
		return err
	}
	result, fault := expr.Evaluate(condition, line.Place, &p.registers, p.language.Version)
	if fault != nil {
		p.report.Warnf(fault.At, fault.Fix, "this ;assert is ignored: %s", fault.Message)
		return nil
	}
	if result.OtherRefuses {
		result.Other, result.OtherRefuses = 1, false
	}
	if p.review(result, condition, func(value int64) int64 { return min(1, max(value, -value)) }) != 0 {
		return nil
	}
	return p.failedAssert(line.Place, condition)
}

var settingNames = map[string]string{
	"CORESIZE": "core size", "MAXPROCESSES": "process limit", "MAXCYCLES": "number of cycles", "MAXLENGTH": "length limit",
	"MINDISTANCE": "distance", "PSPACESIZE": "P-space size", "READLIMIT": "read limit", "WRITELIMIT": "write limit",
	"WARRIORS": "number of warriors", "ROUNDS": "number of rounds", "VERSION": "version of pMARS",
}

var settingFixes = map[string]string{
	"ROUNDS":   "give the number of rounds with -rounds, or in mars with -r",
	"WARRIORS": "WARRIORS is 1 for a warrior that is only listed, and the number of players in a battle",
	"VERSION":  "choose the version with pmars under [machine]",
}

// failedAssert names the settings that make a condition false.
func (p *Program) failedAssert(at lex.Place, condition []lex.Token) error {
	var blamed, values []string
	for _, name := range p.blameSettings(condition) {
		if !slices.Contains(blamed, name) {
			blamed = append(blamed, name)
		}
	}
	// "WARRIORS == 1 ||" is there only to let a warrior be listed.
	blamed = dropUnlessAlone(blamed, "WARRIORS")
	if len(blamed) == 0 {
		return p.report.Errorf(at, "the ;assert fails")
	}
	for _, name := range blamed {
		values = append(values, fmt.Sprintf("%s is %d", name, p.language.Predefined[name]))
	}
	other, fix := "other rules", "choose the rules that it was written for"
	if len(blamed) == 1 {
		other = "another " + settingNames[blamed[0]]
		if own, ok := settingFixes[blamed[0]]; ok {
			fix = own
		}
	}
	return p.report.Errorf(at, "the ;assert fails: this warrior is for %s (here %s)", other, strings.Join(values, ", ")).
		WithFix("%s", fix)
}

// blameSettings lists the predefined constants in the false parts of a condition.
func (p *Program) blameSettings(condition []lex.Token) (names []string) {
	result, fault := expr.Evaluate(condition, lex.Place{}, &p.registers, p.language.Version)
	if fault != nil || result.Used != 0 {
		return nil
	}
	if parts := clauses(condition); parts != nil {
		for _, part := range parts {
			names = append(names, p.blameSettings(part)...)
		}
		return names
	}
	for _, token := range condition {
		if token.Constant != "" {
			names = append(names, token.Constant)
		}
	}
	// In MINDISTANCE == CORESIZE/2, the core size is only the measure.
	return dropUnlessAlone(names, "CORESIZE")
}

// clauses splits a condition at each || outside parentheses, or else at each &&,
// or else takes off the parentheses around it. It is nil for a single comparison.
func clauses(condition []lex.Token) [][]lex.Token {
	enclosed := lex.Starts(condition, "(")
	for _, sign := range []string{"|", "&"} {
		var parts [][]lex.Token
		begin, depth := 0, 0
		for i, token := range condition {
			switch {
			case token.Text == "(":
				depth++
			case token.Text == ")":
				depth--
			case depth == 0 && token.Text == sign && lex.Starts(condition[i+1:], sign):
				parts, begin = append(parts, condition[begin:i]), i+2
			}
			enclosed = enclosed && (depth > 0 || i == len(condition)-1)
		}
		if parts != nil {
			return append(parts, condition[begin:])
		}
	}
	if enclosed {
		return [][]lex.Token{condition[1 : len(condition)-1]}
	}
	return nil
}

func dropUnlessAlone(names []string, minor string) []string {
	if others := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == minor }); len(others) > 0 {
		return others
	}
	return names
}
