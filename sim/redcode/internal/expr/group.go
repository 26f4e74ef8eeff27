package expr

import "github.com/evolve/evolve/sim/redcode/internal/lex"

// An operator is a binary operator as it is spelt. The empty one begins a chain,
// binds least, and gives its right side.
type operator string

func (o operator) precedence() int {
	switch o {
	case "*", "/", "%":
		return 5
	case "+", "-":
		return 4
	case "<", ">", "<=", ">=", "==", "!=":
		return 3
	case "&&":
		return 2
	case "||":
		return 1
	}
	return 0
}

// apply gives 0 and false for a division by zero.
func (o operator) apply(x, y int64) (result int64, ok bool) {
	switch o {
	case "*":
		return x * y, true
	case "/", "%":
		if y == 0 {
			return 0, false
		}
		if o == "/" {
			return x / y, true
		}
		return x % y, true
	case "+":
		return x + y, true
	case "-":
		return x - y, true
	case "<":
		return truth(x < y), true
	case ">":
		return truth(x > y), true
	case "<=":
		return truth(x <= y), true
	case ">=":
		return truth(x >= y), true
	case "==":
		return truth(x == y), true
	case "!=":
		return truth(x != y), true
	case "&&":
		return truth(x != 0 && y != 0), true
	case "||":
		return truth(x != 0 || y != 0), true
	}
	return y, true
}

func truth(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// A link is an operator of a chain and the term after it.
type link struct {
	at   lex.Place
	op   operator
	term Value
}

// A pending operation has its left side, and waits on a stack for its right.
type pending struct {
	left int64
	link
	// The rest is for pMARS's rule alone.
	floor   int  // only an operator that binds less than this can close it
	opened  int  // the precedence that opened the operation above it
	resumed bool // it has taken over an operator that closed the one above
}

// groupByPrecedence is the ordinary rule: an operator closes every pending
// operation that binds at least as tightly.
func groupByPrecedence(right int64, links []link) int64 {
	var stack []pending
	closeDownTo := func(precedence int) {
		for len(stack) > 0 && stack[len(stack)-1].op.precedence() >= precedence {
			top := stack[len(stack)-1]
			right, _ = top.op.apply(top.left, right)
			stack = stack[:len(stack)-1]
		}
	}
	for _, next := range links {
		closeDownTo(next.op.precedence())
		stack = append(stack, pending{left: right, link: next})
		right = next.term.Ordinary
	}
	closeDownTo(0)
	return right
}

// groupAsPMARS is the faulty rule. An operator completes the innermost
// operation, but then takes its place instead of closing those below it, unless
// it binds less than that operation's floor. So the second minus of 10-2*3-1
// takes the place of the product, and the whole is 10-(6-1).
//
// pMARS also loses an operator, and refuses the expression, if it is an == that
// closes anything, or if it closes an operation that was itself resumed.
func groupAsPMARS(right int64, links []link) (int64, *Fault) {
	var fault *Fault
	complete := func(operation *pending) {
		var ok bool
		if right, ok = operation.op.apply(operation.left, right); !ok {
			fault = &Fault{At: operation.at, Message: "division by zero"}
		}
	}
	stack := []pending{{floor: -1}}
	for _, next := range links {
		top := &stack[len(stack)-1]
		held, arriving := top.op.precedence(), next.op.precedence()
		switch {
		case arriving > held:
			top.opened = arriving
			stack = append(stack, pending{left: right, link: next, floor: held})
		case arriving >= top.floor || held <= top.floor:
			complete(top)
			top.left, top.link, top.floor = right, next, held
		default:
			for complete(top); arriving < top.floor; complete(top) {
				if top.resumed || next.op == "==" {
					return 0, &Fault{next.at, "pMARS cannot evaluate this mix of operators", "add parentheses"}
				}
				stack = stack[:len(stack)-1]
				top = &stack[len(stack)-1]
			}
			top.left, top.link, top.floor, top.resumed = right, next, top.opened, true
		}
		right = next.term.PMARS
	}
	for level := len(stack) - 1; level >= 0; level-- {
		complete(&stack[level])
	}
	return right, fault
}
