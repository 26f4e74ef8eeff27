package prune

import (
	"math"
	"slices"

	"github.com/evolve/evolve/sim/robots/script"
)

// withoutShadowed drops each if whose condition must fail, since one that it
// implies has failed and nothing has happened since.
func (p pruner) withoutShadowed(statements []*script.Node) (kept []*script.Node) {
	const remembered = 64 // so that a long script takes no quadratic time
	var failed []*script.Node
	for _, n := range statements {
		plainIf := n.Op == script.If && len(n.Kids[2].Kids) == 0 && p.isInert(n.Kids[0])
		if plainIf && slices.ContainsFunc(failed, func(known *script.Node) bool { return implies(n.Kids[0], known) }) {
			continue
		}
		kept = append(kept, n)
		if !plainIf || !returns(n.Kids[1].Kids) {
			failed = nil
		} else if len(failed) < remembered {
			failed = append(failed, n.Kids[0])
		}
	}
	return kept
}

// implies reports whether b is known to hold whenever a does. Both are inert.
func implies(a, b *script.Node) bool {
	switch {
	case b.Op == script.And:
		return implies(a, b.Kids[0]) && implies(a, b.Kids[1])
	case a.Op == script.And:
		return implies(a.Kids[0], b) || implies(a.Kids[1], b)
	case isBound(a) && isBound(b) && alike(a.Kids[0], b.Kids[0]):
		leastA, mostA := bounds(a)
		leastB, mostB := bounds(b)
		return leastB <= leastA && mostA <= mostB
	}
	return alike(a, b)
}

func isBound(n *script.Node) bool {
	return n.Op.IsComparison() && n.Op != script.NotEqual && n.Kids[1].Op == script.Number
}

// bounds are the least and the most that a comparison with a number lets through.
func bounds(n *script.Node) (least, most float64) {
	switch number, infinity := n.Kids[1].Number, math.Inf(1); n.Op {
	case script.Less:
		return -infinity, math.Nextafter(number, -infinity)
	case script.LessOrEqual:
		return -infinity, number
	case script.Greater:
		return math.Nextafter(number, infinity), infinity
	case script.GreaterOrEqual:
		return number, infinity
	default:
		return number, number
	}
}
