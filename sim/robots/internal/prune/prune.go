// Package prune removes the parts of a script that can never change a battle.
//
// It folds constants, and drops branches that are never taken, code after a
// return, functions that are never called, values that are never used and
// actions that can never be paid for (points.go). An if goes too when an earlier
// one has returned in every case that it covers (shadow.go).
//
// Two things make this delicate. An error ends a turn, so an expression may go
// only if it is proved unable to fail (facts.go). And running out of steps ends
// a turn too, so a loop or a call may go only if the script is proved never to
// pass its budget.
package prune

import (
	"slices"

	"github.com/evolve/evolve/sim/robots/internal/plain"
	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

// Script gives a script that plays exactly as s does under these rules.
func Script(s *script.Script, rules *world.Ruleset) *script.Script {
	const mostPasses = 20 // each removal can expose another, but long chains of them are rare
	for range mostPasses {
		p := pruner{facts: learn(s, rules)}
		routines := called(s).Routines()
		for i, routine := range routines {
			p.function = routine
			routines[i].Body = p.block(routine.Body)
		}
		entry := &routines[len(routines)-1]
		entry.Body = p.withoutLastReturn(entry.Body)
		before := s.Size()
		s = script.FromRoutines(routines)
		if s.Size() == before {
			break
		}
	}
	return s
}

// called keeps the functions that the entry point can reach.
func called(s *script.Script) *script.Script {
	reached := map[string]bool{}
	var visit func(*script.Node)
	visit = func(n *script.Node) {
		if n.Op == script.CallFunction && !reached[n.Text] {
			reached[n.Text] = true
			s.Functions[s.Find(n.Text)].Body.Walk(visit)
		}
	}
	s.Entry.Walk(visit)
	functions := slices.DeleteFunc(slices.Clone(s.Functions), func(f script.Function) bool { return !reached[f.Name] })
	return &script.Script{Functions: functions, Entry: s.Entry}
}

type pruner struct{ *facts }

func (p pruner) block(block *script.Node) *script.Node {
	var kept []*script.Node
	for _, statement := range block.Kids {
		kept = append(kept, p.statement(statement)...)
		if returns(kept) {
			break
		}
	}
	return block.With(p.withoutShadowed(kept)...)
}

// returns reports whether the last of some statements always returns.
func returns(statements []*script.Node) bool {
	if len(statements) == 0 {
		return false
	}
	last := statements[len(statements)-1]
	return last.Op == script.Return || last.Op == script.If && returns(last.Kids[1].Kids) && returns(last.Kids[2].Kids)
}

// withoutLastReturn drops a return where the turn would end anyway.
func (p pruner) withoutLastReturn(block *script.Node) *script.Node {
	if len(block.Kids) == 0 {
		return block
	}
	others, last := slices.Clip(block.Kids[:len(block.Kids)-1]), block.Kids[len(block.Kids)-1]
	switch {
	case last.Op == script.Return && p.allInert(last.Kids):
		return block.With(others...)
	case last.Op == script.If:
		last = last.With(last.Kids[0], p.withoutLastReturn(last.Kids[1]), p.withoutLastReturn(last.Kids[2]))
	}
	return block.With(append(others, last)...)
}

// statement gives the statements that take the place of one.
func (p pruner) statement(original *script.Node) []*script.Node {
	n := p.withPrunedKids(original)
	switch n.Op {
	case script.CallBuiltin:
		if (!n.Builtin.IsAction() || p.neverPaid(original)) && p.argumentsInert(n) {
			return nil
		}
	case script.CallFunction:
		if p.stepsToSpare && len(p.script.Functions[p.script.Find(n.Text)].Body.Kids) == 0 && p.allInert(n.Kids) {
			return nil
		}
	case script.Assign:
		return p.assignment(n)
	case script.If:
		return p.conditional(n)
	case script.Repeat:
		return p.repeat(n)
	case script.While:
		if holds, known := constantTruth(n.Kids[0]); known && !holds {
			return nil
		}
	}
	return []*script.Node{n}
}

func (p pruner) assignment(n *script.Node) []*script.Node {
	value, unread := n.Kids[0], !p.isParameter(n.Text) && !p.read[n.Text]
	switch {
	case unread && p.isInert(value), value.Op == script.Variable && value.Text == n.Text:
		return nil
	case unread && (value.Op == script.CallBuiltin || value.Op == script.CallFunction):
		return n.Kids
	}
	return []*script.Node{n}
}

var opposite = map[script.Op]script.Op{
	script.Equal: script.NotEqual, script.Less: script.GreaterOrEqual, script.Greater: script.LessOrEqual,
	script.NotEqual: script.Equal, script.GreaterOrEqual: script.Less, script.LessOrEqual: script.Greater,
}

func (p pruner) conditional(n *script.Node) []*script.Node {
	condition, then, otherwise := n.Kids[0], n.Kids[1], n.Kids[2]
	switch holds, known := constantTruth(condition); {
	case known && holds, alike(then, otherwise) && p.isInert(condition):
		return then.Kids
	case known:
		return otherwise.Kids
	case len(then.Kids) == 0 && len(otherwise.Kids) > 0 && condition.Op.IsComparison():
		n = n.With(script.New(opposite[condition.Op], condition.Kids...), otherwise, then)
	}
	return []*script.Node{n}
}

func (p pruner) repeat(n *script.Node) []*script.Node {
	count, body := n.Kids[0], n.Kids[1]
	switch fixed := count.Op == script.Number; {
	case fixed && count.Number < 1:
		return nil
	case fixed && p.stepsToSpare && (count.Number < 2 || len(body.Kids) == 0 || returns(body.Kids)):
		return body.Kids
	}
	return []*script.Node{n}
}

func (p pruner) withPrunedKids(n *script.Node) *script.Node {
	if len(n.Kids) == 0 {
		return n
	}
	kids := make([]*script.Node, len(n.Kids))
	for i, kid := range n.Kids {
		if kid.Op == script.Block {
			kids[i] = p.block(kid)
		} else {
			kids[i] = p.expression(kid)
		}
	}
	return n.With(kids...)
}

func (p pruner) expression(n *script.Node) *script.Node {
	var folded *script.Node
	n = p.withPrunedKids(n)
	switch {
	case n.Op == script.Variable && !p.isParameter(n.Text) && !p.written[n.Text]:
		folded = script.NewNumber(0)
	case n.Op == script.Negate:
		folded = plain.Fold(script.Subtract, script.NewNumber(0), n.Kids[0])
	case n.Op == script.And, n.Op == script.Or:
		folded = p.logic(n)
	case n.Op.IsBinary():
		folded = plain.Fold(n.Op, n.Kids[0], n.Kids[1])
	}
	if folded == nil {
		return n
	}
	return folded
}

// logic folds & or | with a constant side, or gives nil.
func (p pruner) logic(n *script.Node) *script.Node {
	decisive, decided := false, 0.0
	if n.Op == script.Or {
		decisive, decided = true, 1
	}
	for side, operand := range n.Kids {
		other := n.Kids[1-side]
		switch holds, known := constantTruth(operand); {
		case !known:
		case holds == decisive && (side == 0 || p.isInert(other)):
			return script.NewNumber(decided)
		case holds != decisive && isTruth(other):
			return other
		}
	}
	if alike(n.Kids[0], n.Kids[1]) && isTruth(n.Kids[0]) && p.isInert(n.Kids[0]) {
		return n.Kids[0]
	}
	return nil
}

func constantTruth(n *script.Node) (holds, known bool) {
	return n.Number != 0 || n.Text != "", n.Op == script.Number || n.Op == script.String
}

// isTruth reports whether an expression can only be 0 or 1.
func isTruth(n *script.Node) bool {
	return n.Op >= script.Equal && n.Op <= script.Or || n.Op == script.Number && (n.Number == 0 || n.Number == 1) ||
		n.Op == script.CallBuiltin && (n.Builtin == script.IsTileEmpty || n.Builtin == script.IsEntityAlive)
}

func alike(a, b *script.Node) bool {
	return a.Op == b.Op && a.Builtin == b.Builtin && a.Number == b.Number && a.Text == b.Text &&
		slices.EqualFunc(a.Kids, b.Kids, alike)
}
