package robotcodec

import (
	"slices"

	"github.com/evolve/evolve/sim/robots/script"
)

// locate is the helper that sets two variables to the nearest enemy's distances
// along the axes, the greater and the lesser.
const locate = "locate_enemy"

var (
	longGap  = &script.Node{Op: script.Variable, Text: "long_gap"}
	shortGap = &script.Node{Op: script.Variable, Text: "short_gap"}
)

// rule spends a whole turn on one plan, in one situation.
func (b breeder) rule() *script.Node {
	body := append(b.plan(), script.New(script.Return))
	return script.New(script.If, b.situation(), script.New(script.Block, body...), script.New(script.Block))
}

func (b breeder) situation() *script.Node {
	long := 1 + min(b.IntN(9), b.IntN(12))
	short := min(b.IntN(3), b.IntN(5), long)
	comparison := pick(b.Rand, script.Equal, script.Equal, script.LessOrEqual, script.LessOrEqual, script.Greater)
	situation := script.New(comparison, longGap, script.NewNumber(float64(long)))
	if !b.oneIn(4) {
		comparison = pick(b.Rand, script.Equal, script.Equal, script.LessOrEqual, script.Greater)
		onShortGap := script.New(comparison, shortGap, script.NewNumber(float64(short)))
		situation = script.New(script.And, situation, onShortGap)
	}
	if b.oneIn(5) {
		situation = script.New(script.And, situation, b.condition(0))
	}
	return situation
}

// plan is some of: a move, an attack, and something for the points left over.
func (b breeder) plan() (steps []*script.Node) {
	if b.oneIn(2) {
		move := script.NewCall(pick(b.Rand, script.MoveForward, script.MoveForward, script.MoveForward,
			script.MoveBackward, script.Dash, script.Jump))
		steps = append(steps, call(pick(b.Rand, "face_enemy", "face_enemy_line")), repeated(move, pick(b.Rand, 1, 1, 2, 3)))
	}
	if !b.oneIn(6) {
		steps = append(steps, call("face_enemy"), b.burst())
	}
	if b.oneIn(2) {
		steps = append(steps, b.action())
	}
	return steps
}

// burst is one attack, as often as a turn can pay for, up to three times.
func (b breeder) burst() *script.Node {
	for {
		if action := b.action(); action.Builtin.IsAttack() {
			return repeated(action, min(b.game.UsesPerTurn(action.Builtin), 3))
		}
	}
}

func repeated(action *script.Node, times int) *script.Node {
	if times <= 1 {
		return action
	}
	return script.New(script.Repeat, script.NewNumber(float64(times)), script.New(script.Block, action))
}

// addRule puts a rule in the entry point, after the enemy has been located and
// most often near the top, where no other rule hides it.
func (b breeder) addRule(t *tree) *script.Script {
	s := *t.warrior.Script()
	statements := slices.Clone(s.Entry.Kids)
	if len(statements) == 0 || statements[0].Op != script.CallFunction || statements[0].Text != locate {
		statements = slices.Insert(statements, 0, call(locate))
	}
	at := 1 + min(b.IntN(len(statements)), b.IntN(len(statements)))
	s.Entry = s.Entry.With(slices.Insert(statements, at, b.rule())...)
	return &s
}

// replan gives a rule another plan.
func (b breeder) replan(t *tree) *script.Script {
	at := t.choose(b.Rand, func(s site) bool {
		kids := s.node.Kids
		return s.sort == block && s.parent >= 0 && len(kids) > 0 && kids[len(kids)-1].Op == script.Return
	})
	if at < 0 {
		return nil
	}
	return t.edit(at, 0, len(t.sites[at].node.Kids)-1, b.plan()...)
}
