package prune

import (
	"math"
	"slices"

	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

// facts are what holds in every run of a script.
type facts struct {
	script        *script.Script
	read, written map[string]bool
	mayBeString   map[holder]bool
	// stepsToSpare says that no turn can pass the budget of steps or the call depth.
	stepsToSpare bool
	// paid holds each action that may ever be paid for. It is nil if that is not known.
	paid map[*script.Node]bool

	function script.Function // the one in hand
}

// A holder is a robot's variable, a function's parameter, or with no name its result.
type holder struct{ function, name string }

func learn(s *script.Script, rules *world.Ruleset) *facts {
	f := &facts{
		script: s, read: s.Variables(script.Variable), written: s.Variables(script.Assign),
		mayBeString: map[holder]bool{}, paid: paidActions(s, rules),
	}
	f.stepsToSpare = len(s.Functions) <= rules.CallDepth &&
		f.mostSteps(s.Entry, map[string]float64{}) <= float64(rules.Steps)
	for known := -1; known < len(f.mayBeString); {
		known = len(f.mayBeString)
		for _, routine := range s.Routines() {
			f.function = routine
			routine.Body.Walk(f.followStrings)
		}
	}
	return f
}

// followStrings notes each holder to which a node may hand a string.
func (f *facts) followStrings(n *script.Node) {
	for i, kid := range n.Kids {
		var to holder
		switch n.Op {
		case script.Assign:
			to = f.holderOf(n.Text)
		case script.Return:
			to = holder{function: f.function.Name}
		case script.CallFunction:
			to = holder{n.Text, f.script.Functions[f.script.Find(n.Text)].Parameters[i]}
		default:
			return
		}
		if !f.isNumber(kid) {
			f.mayBeString[to] = true
		}
	}
}

func (f *facts) holderOf(name string) holder {
	if f.isParameter(name) {
		return holder{f.function.Name, name}
	}
	return holder{name: name}
}

func (f *facts) isParameter(name string) bool { return slices.Contains(f.function.Parameters, name) }

func (f *facts) neverPaid(action *script.Node) bool { return f.paid != nil && !f.paid[action] }

// mostSteps bounds the steps that a node takes. ofFunction keeps the bounds found so far.
func (f *facts) mostSteps(n *script.Node, ofFunction map[string]float64) (steps float64) {
	for _, kid := range n.Kids {
		steps += f.mostSteps(kid, ofFunction)
	}
	switch {
	case n.Op == script.Repeat && n.Kids[0].Op == script.Number:
		return max(1, n.Kids[0].Number) * (1 + steps)
	case n.Op == script.Repeat, n.Op == script.While:
		return math.Inf(1)
	case n.Op == script.Add:
		return steps + 1
	case n.Op == script.CallFunction:
		if _, seen := ofFunction[n.Text]; !seen {
			ofFunction[n.Text] = math.Inf(1) // which is what a recursion finds
			ofFunction[n.Text] = f.mostSteps(f.script.Functions[f.script.Find(n.Text)].Body, ofFunction)
		}
		return steps + 1 + ofFunction[n.Text]
	}
	return steps
}

// isNumber reports whether an expression gives a number whenever it gives anything.
func (f *facts) isNumber(n *script.Node) bool {
	switch n.Op {
	case script.String:
		return false
	case script.CallFunction:
		return !f.mayBeString[holder{function: n.Text}]
	case script.Variable:
		return !f.mayBeString[f.holderOf(n.Text)]
	case script.CallBuiltin:
		return !n.Builtin.GivesString()
	case script.Add:
		return f.isNumber(n.Kids[0]) && f.isNumber(n.Kids[1])
	}
	return true
}

// isInert reports whether an expression has no effect, takes no step and cannot fail.
func (f *facts) isInert(n *script.Node) bool {
	switch n.Op {
	case script.CallFunction:
		return false
	case script.CallBuiltin:
		return !n.Builtin.IsAction() && f.argumentsInert(n)
	case script.Equal, script.NotEqual, script.And, script.Or:
		return f.allInert(n.Kids)
	}
	return f.allNumbers(n.Kids) && magnitude(n) <= math.MaxFloat64 && f.allInert(n.Kids)
}

func (f *facts) allInert(nodes []*script.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *script.Node) bool { return !f.isInert(n) })
}

func (f *facts) allNumbers(nodes []*script.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *script.Node) bool { return !f.isNumber(n) })
}

// argumentsInert reports whether a builtin's arguments are inert, and of the types that it needs.
func (f *facts) argumentsInert(call *script.Node) bool {
	if len(call.Kids) != 1 {
		return f.allNumbers(call.Kids) && f.allInert(call.Kids)
	}
	argument, fits := call.Kids[0], true
	switch {
	case call.Builtin.ReadsEntity():
		fits = argument.Op == script.String || argument.Op == script.CallBuiltin && argument.Builtin.GivesString()
	case call.Builtin == script.Turn && argument.Op == script.String:
		fits = argument.Text == "left" || argument.Text == "right"
	case call.Builtin == script.Turn:
		fits = f.isNumber(argument)
	}
	return fits && f.isInert(argument)
}

// magnitude bounds the size of a number. It is infinite or NaN where the
// arithmetic may overflow or divide by zero.
func magnitude(n *script.Node) float64 {
	switch n.Op {
	case script.Number:
		return math.Abs(n.Number)
	case script.Variable, script.CallFunction:
		return math.MaxFloat64
	case script.Negate:
		return magnitude(n.Kids[0])
	case script.Add, script.Subtract:
		return magnitude(n.Kids[0]) + magnitude(n.Kids[1])
	case script.Multiply:
		return float64(magnitude(n.Kids[0]) * magnitude(n.Kids[1]))
	case script.Divide:
		return magnitude(n.Kids[0]) / math.Abs(n.Kids[1].Number) // which is 0 in any node but a number
	}
	return math.MaxInt32 // a getter's answer, or a truth
}
