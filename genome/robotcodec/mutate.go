package robotcodec

import (
	"slices"

	"github.com/evolve/evolve/sim/robots"
	"github.com/evolve/evolve/sim/robots/script"
)

// Each mutation gives nil if the tree has no place for it.

// regrow is subtree mutation.
func (b breeder) regrow(t *tree) *script.Script {
	at := t.choose(b.Rand, ofSort(pick(b.Rand, statement, statement, condition, condition, number)))
	if at < 0 {
		return nil
	}
	s := t.sites[at]
	if s.sort == condition && b.oneIn(2) {
		return t.replace(at, script.New(pick(b.Rand, script.And, script.Or), s.node, b.condition(0)))
	}
	return t.replace(at, b.grow(s.sort))
}

// alter is point mutation: one action, getter, operator or variable becomes another.
func (b breeder) alter(t *tree) *script.Script {
	isCall := func(s site) bool { return s.sort == statement && s.node.Op <= script.CallFunction }
	if at := t.choose(b.Rand, isCall); at >= 0 && !b.oneIn(3) {
		return t.replace(at, pick(b.Rand, b.action, b.action, b.action, b.steer)())
	}
	at := t.choose(b.Rand, func(s site) bool {
		n := s.node
		getsNumber := n.Op == script.CallBuiltin && slices.Contains(numberGetters, n.Builtin)
		return n.Op.IsBinary() || n.Op == script.Variable || getsNumber
	})
	if at < 0 {
		return nil
	}
	n := *t.sites[at].node
	switch {
	case n.Op == script.Variable:
		n.Text = pick(b.Rand, longGap, shortGap, b.variable()).Text
	case n.Op == script.CallBuiltin && n.Builtin.ReadsEntity():
		n.Builtin = b.entityGetter()
	case n.Op == script.CallBuiltin:
		n.Builtin = script.GetPosX + script.GetPosY - n.Builtin
	case n.Op == script.And, n.Op == script.Or:
		n.Op = script.And + script.Or - n.Op
	case sortOf(&n, n.Kids[0]) == word, sortOf(&n, n.Kids[1]) == word:
		n.Op = pick(b.Rand, script.Equal, script.NotEqual)
	case n.Op.IsComparison():
		n.Op = b.comparison()
	default:
		n.Op = b.arithmetic()
	}
	return t.replace(at, &n)
}

var numberGetters = []script.Builtin{
	script.GetPosX, script.GetPosY, script.GetEntityX, script.GetEntityY, script.GetEntityHealth,
}

// nudge is constant mutation.
func (b breeder) nudge(t *tree) *script.Script {
	wanted := pick(b.Rand, script.Number, script.Number, script.Number, script.String)
	at := t.choose(b.Rand, func(s site) bool { return s.node.Op == wanted })
	if at < 0 {
		return nil
	}
	s := t.sites[at]
	switch parent := t.sites[s.parent].node; {
	case wanted == script.Number:
		step := pick(b.Rand, 1.0, 1, 1, 2)
		if s.node.Number >= 10 {
			step *= pick(b.Rand, 1.0, 5, 10)
		}
		return t.replace(at, script.NewNumber(s.node.Number+pick(b.Rand, step, -step)))
	case s.sort == id:
		return t.replace(at, b.id())
	case parent.Op == script.CallBuiltin && parent.Builtin == script.Turn:
		return t.replace(at, script.NewString(pick(b.Rand, "left", "right")))
	case parent.Op.IsComparison() && parent.Kids[1-s.index].Op == script.CallBuiltin:
		return t.replace(at, b.answer(parent.Kids[1-s.index].Builtin))
	}
	return nil
}

func (b breeder) insert(t *tree) *script.Script {
	return t.insert(b.Rand, b.statement(pick(b.Rand, 1, 1, 2)))
}

func (b breeder) remove(t *tree) *script.Script {
	at := t.choose(b.Rand, ofSort(statement))
	if at < 0 {
		return nil
	}
	return t.splice(at)
}

// wrap puts a run of statements in a loop or under a condition.
func (b breeder) wrap(t *tree) *script.Script {
	at := t.choose(b.Rand, ofSort(statement))
	if at < 0 {
		return nil
	}
	s := t.sites[at]
	siblings, from := t.sites[s.parent].node.Kids, int(s.index)
	to := from + 1
	if b.oneIn(2) {
		to += b.IntN(len(siblings) - from)
	}
	run := script.New(script.Block, siblings[from:to]...)
	var wrapped *script.Node
	switch b.IntN(5) {
	case 0:
		wrapped = script.New(script.Repeat, b.integer(2, 4), run)
	case 1:
		wrapped = script.New(script.If, b.condition(0), b.block(1), run)
	case 2:
		wrapped = script.New(script.If, b.condition(0), run, b.block(1))
	default:
		wrapped = script.New(script.If, b.condition(0), run, script.New(script.Block))
	}
	return t.edit(int(s.parent), from, to, wrapped)
}

// hoist puts a part of a node in its place: a body, or one operand.
func (b breeder) hoist(t *tree) *script.Script {
	at := t.choose(b.Rand, func(s site) bool {
		if s.parent < 0 {
			return false
		}
		above := t.sites[s.parent]
		return s.sort == block || s.sort == above.sort && above.node.Op.IsBinary()
	})
	if at < 0 {
		return nil
	}
	s := t.sites[at]
	if s.sort == block {
		return t.splice(int(s.parent), s.node.Kids...)
	}
	return t.replace(int(s.parent), s.node)
}

// move takes a statement to another place.
func (b breeder) move(t *tree) *script.Script {
	at := t.choose(b.Rand, ofSort(statement))
	if at < 0 {
		return nil
	}
	without, err := robots.NewWarrior(t.splice(at))
	if err != nil {
		return nil
	}
	return survey(without).insert(b.Rand, t.sites[at].node)
}

func (b breeder) duplicate(t *tree) *script.Script { return b.graft(t, t) }

func (b breeder) prune(t *tree) *script.Script {
	return b.game.Simplify(t.warrior).(*robots.Warrior).Script()
}
