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
	floor int // the precedence that decides whether an operator closes it
	// The rest is for the old rule alone.
	opened  int  // the precedence that opened the operation above it
	resumed bool // it has taken over an operator that closed the one above
}

// A grouping is a chain that is being worked out from left to right. An operator
// that binds more tightly than the innermost operation opens a new one. What any
// other does is where the versions differ.
type grouping struct {
	stack []pending
	right int64
	fault *Fault
}

// group works out a chain as a version does, from one worth of each term.
func group(version lex.Version, first Value, links []link, worth func(Value) int64) (int64, *Fault) {
	g := grouping{stack: []pending{{floor: -1}}, right: worth(first)}
	for _, next := range links {
		top, kept := g.top(), true
		switch held, arriving := top.op.precedence(), next.op.precedence(); {
		case arriving > held:
			top.opened = arriving
			g.stack = append(g.stack, pending{left: g.right, link: next, floor: held})
		case version == lex.Old:
			kept = g.closeAsOld(next)
		default:
			kept = g.close(next)
		}
		if !kept {
			return 0, &Fault{next.at, "pMARS " + version.String() + " cannot evaluate this mix of operators", "add parentheses"}
		}
		g.right = worth(next.term)
	}
	for g.complete(); len(g.stack) > 1; {
		g.pop()
	}
	return g.right, g.fault
}

func (g *grouping) top() *pending { return &g.stack[len(g.stack)-1] }

// complete applies the innermost operation.
func (g *grouping) complete() {
	var ok bool
	g.right, ok = g.top().op.apply(g.top().left, g.right)
	if !ok {
		g.fault = &Fault{At: g.top().at, Message: "division by zero"}
	}
}

// pop drops the innermost operation, which is complete, and completes the next.
func (g *grouping) pop() {
	g.stack = g.stack[:len(g.stack)-1]
	g.complete()
}

// close is the rule of 0.9.5, which is ordinary precedence with two exceptions.
// An == that closes an inner operation is lost, which it reports. And after the
// first, an operation closes only for an operator below its floor, not at it, so
// 1<2+3*4<5 is 1<(14<5).
func (g *grouping) close(next link) (kept bool) {
	g.complete()
	arriving := next.op.precedence()
	if arriving <= g.top().floor {
		if next.op == "==" {
			return false
		}
		for g.pop(); arriving < g.top().floor; {
			g.pop()
		}
	}
	g.top().left, g.top().link = g.right, next
	return true
}

// closeAsOld is the rule of 0.9.2. An operator completes the innermost operation,
// but then takes its place instead of closing those below it, unless it binds
// less than that operation's floor. So the second minus of 10-2*3-1 takes the
// place of the product, and the whole is 10-(6-1).
//
// An operator is lost if it is an == that closes anything, or if it closes an
// operation that was itself resumed.
func (g *grouping) closeAsOld(next link) (kept bool) {
	g.complete()
	top, arriving := g.top(), next.op.precedence()
	if held := top.op.precedence(); arriving >= top.floor || held <= top.floor {
		top.left, top.link, top.floor = g.right, next, held
		return true
	}
	for ; arriving < top.floor; top = g.top() {
		if top.resumed || next.op == "==" {
			return false
		}
		g.pop()
	}
	top.left, top.link, top.floor, top.resumed = g.right, next, top.opened, true
	return true
}
