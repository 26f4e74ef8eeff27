package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// possibleValues holds every value that an expression can have, and maybe more.
type possibleValues struct {
	anyNumber, anyString bool
	numbers              map[float64]bool
	texts                map[string]bool
}

func (v *possibleValues) hasNumber() bool { return v.anyNumber || len(v.numbers) > 0 }
func (v *possibleValues) hasString() bool { return v.anyString || len(v.texts) > 0 }

func (v *possibleValues) overlaps(other *possibleValues) bool {
	return v.anyNumber && other.hasNumber() || other.anyNumber && v.hasNumber() || share(v.numbers, other.numbers) ||
		v.anyString && other.hasString() || other.anyString && v.hasString() || share(v.texts, other.texts)
}

func share[T comparable](a, b map[T]bool) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	for value := range a {
		if b[value] {
			return true
		}
	}
	return false
}

func noValues() *possibleValues {
	return &possibleValues{numbers: map[float64]bool{}, texts: map[string]bool{}}
}

// add takes in an expression's values. It does not look into variables or functions.
func (v *possibleValues) add(n *Node, answers func(Builtin) []string) {
	isCall := n.Op == CallBuiltin
	switch {
	case n.Op == Number:
		v.numbers[n.Number] = true
	case n.Op == String:
		v.texts[n.Text] = true
	case isCall && n.Builtin.GivesString():
		given := answers(n.Builtin)
		v.anyString = v.anyString || given == nil
		for _, answer := range given {
			v.texts[answer] = true
		}
	case n.Op.IsComparison(), isCall && (n.Builtin == IsTileEmpty || n.Builtin == IsEntityAlive):
		v.numbers[0], v.numbers[1] = true, true
	case isCall, n.Op == Negate, n.Op == Multiply, n.Op == Divide, n.Op == Subtract:
		v.anyNumber = true
	default:
		v.anyNumber, v.anyString = true, true
	}
}

func (v *possibleValues) String() string {
	const most = 12
	var parts []string
	for number := range v.numbers {
		parts = append(parts, string(AppendNumber(nil, number)))
	}
	for s := range v.texts {
		parts = append(parts, NewString(text.Clip(s, 40)).String())
	}
	slices.Sort(parts)
	if len(parts) > most {
		parts = append(parts[:most], "others")
	}
	if v.anyNumber {
		parts = append(parts, "a number")
	}
	if v.anyString {
		parts = append(parts, "a string")
	}
	last := len(parts) - 1
	if last == 0 {
		return parts[0]
	}
	return strings.Join(parts[:last], ", ") + " or " + parts[last]
}

// variableValues gives the values of each variable that is ever assigned.
func (s *Script) variableValues(answers func(Builtin) []string) map[string]*possibleValues {
	variables := map[string]*possibleValues{}
	s.walkVariables(Assign, func(n *Node) {
		if variables[n.Text] == nil {
			variables[n.Text] = noValues()
			variables[n.Text].numbers[0] = true // before its first assignment
		}
		variables[n.Text].add(n.Kids[0], answers)
	})
	return variables
}

// futileComparisons finds the first few comparisons that cannot do what their
// author meant. Two literals are taken to be meant, as in "while (1 = 1)".
func (s *Script) futileComparisons(answers func(Builtin) []string) (found []*Fault) {
	const most = 10
	variables := s.variableValues(answers)
	for _, routine := range s.Routines() {
		valuesOf := func(n *Node) *possibleValues {
			if n.Op == Variable && variables[n.Text] != nil && !slices.Contains(routine.Parameters, n.Text) {
				return variables[n.Text]
			}
			values := noValues()
			values.add(n, answers)
			return values
		}
		routine.Body.Walk(func(n *Node) {
			if !n.Op.IsComparison() || n.Kids[0].Op <= String && n.Kids[1].Op <= String || len(found) == most {
				return
			}
			if why := whyFutile(n.Op, valuesOf(n.Kids[0]), valuesOf(n.Kids[1])); why != "" {
				found = append(found, faultAt(n, "%s", why))
			}
		})
	}
	return found
}

func whyFutile(op Op, left, right *possibleValues) string {
	switch {
	case op != Equal && op != NotEqual:
		if !left.hasNumber() || !right.hasNumber() {
			return op.Symbol() + " needs numbers, so with a string it can never hold, and ends the turn"
		}
	case !left.overlaps(right):
		verdict := map[Op]string{Equal: "can never hold", NotEqual: "always holds"}[op]
		return fmt.Sprintf("this comparison %s: its left side is %s, and its right side is %s", verdict, left, right)
	}
	return ""
}
