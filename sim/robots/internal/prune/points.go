package prune

import (
	"slices"

	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

// A balance is all that decides what an action costs and whether it can be paid:
// the points left in its low byte, and in each byte above, the uses so far of one
// action whose cost rises.
type balance uint64

// balances are those that a robot may hold at some place in its script, in order.
type balances []balance

func union(a, b balances) balances {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// An accountant follows every path through a script, taking each condition both ways.
type accountant struct {
	script   *script.Script
	rules    *world.Ruleset
	shift    [script.Actions]int // of each action's byte in a balance, or 0
	paid     map[*script.Node]bool
	returned balances // from the function in hand
	patience int      // it gives up on recursion, and on deep nests of loops
}

// paidActions finds the actions that may ever be paid for, or gives nil.
func paidActions(s *script.Script, rules *world.Ruleset) map[*script.Node]bool {
	a := accountant{script: s, rules: rules, paid: map[*script.Node]bool{}, patience: 100_000}
	shift := 0
	for builtin, action := range &rules.Actions {
		if action.RepeatCost > 0 {
			shift += 8
			a.shift[builtin] = shift
		}
	}
	if shift >= 64 {
		return nil
	}
	shorted := max(0, rules.ActionPoints-rules.ShortCircuit.ActionPoints)
	a.after(s.Entry, union(balances{balance(shorted)}, balances{balance(rules.ActionPoints)}))
	if a.patience < 0 {
		return nil
	}
	return a.paid
}

func (a *accountant) after(n *script.Node, held balances) balances {
	a.patience--
	if a.patience < 0 || len(held) == 0 {
		return nil
	}
	switch n.Op {
	case script.If:
		held = a.after(n.Kids[0], held)
		return union(a.after(n.Kids[1], held), a.after(n.Kids[2], held))
	case script.And, script.Or:
		held = a.after(n.Kids[0], held)
		return union(held, a.after(n.Kids[1], held))
	case script.Repeat, script.While:
		return a.afterLoop(n, a.after(n.Kids[0], held))
	}
	for _, kid := range n.Kids {
		held = a.after(kid, held)
	}
	switch {
	case n.Op == script.Return:
		a.returned = union(a.returned, held)
		return nil
	case n.Op == script.CallFunction:
		outer := a.returned
		a.returned = nil
		held = a.after(a.script.Functions[a.script.Find(n.Text)].Body, held)
		held, a.returned = union(held, a.returned), outer
	case n.Op == script.CallBuiltin && n.Builtin.IsAction():
		return a.afterAction(n, held)
	}
	return held
}

func (a *accountant) afterLoop(n *script.Node, held balances) balances {
	const mostUnrolled = 16
	if count := n.Kids[0]; n.Op == script.Repeat && count.Op == script.Number && count.Number <= mostUnrolled {
		for range world.Whole(count.Number) {
			held = a.after(n.Kids[1], held)
		}
		return held
	}
	for known := -1; known < len(held); {
		known = len(held)
		next := a.after(n.Kids[1], held)
		if n.Op == script.While {
			next = a.after(n.Kids[0], next)
		}
		held = union(held, next)
	}
	return held
}

func (a *accountant) afterAction(n *script.Node, held balances) balances {
	a.patience -= len(held)
	action, shift := &a.rules.Actions[n.Builtin], a.shift[n.Builtin]
	next := slices.Clone(held)
	for i, p := range next {
		// Where the cost does not rise, the count of uses plays no part.
		price := action.Price(uint8(p >> shift))
		if price > int(uint8(p)) {
			continue
		}
		a.paid[n] = true
		next[i] -= balance(price)
		if shift > 0 {
			next[i] += 1 << shift
		}
	}
	return union(next, nil)
}
