package robotcodec

import (
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots"
	"github.com/evolve/evolve/sim/robots/script"
)

// A breeder is a codec with the stream that it is drawing from.
type breeder struct {
	*codec
	*rand.Rand
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (b breeder) oneIn(n int) bool { return b.IntN(n) == 0 }

// actionDraws lists every action but say, which cannot change a battle. Those
// that the priors use are listed more often, by up to as much again in all.
func actionDraws(priors []sim.Warrior) []script.Builtin {
	var draws, used []script.Builtin
	for action := range script.Actions {
		switch action {
		case script.Say:
		case script.MoveForward, script.MoveBackward, script.Turn:
			draws = append(draws, action, action, action, action)
		default:
			draws = append(draws, action, action)
		}
	}
	for _, prior := range priors {
		for _, routine := range prior.(*robots.Warrior).Script().Routines() {
			routine.Body.Walk(func(n *script.Node) {
				if n.Op == script.CallBuiltin && n.Builtin.IsAction() && n.Builtin != script.Say {
					used = append(used, n.Builtin)
				}
			})
		}
	}
	slices.Sort(used)
	extra := min(len(draws), len(used))
	for i := range extra {
		draws = append(draws, used[i*len(used)/extra])
	}
	return draws
}

func (b breeder) grow(of sort) *script.Node {
	switch of {
	case statement:
		return b.statement(2)
	case condition:
		return b.condition(1)
	case id:
		return b.id()
	}
	return b.number(1)
}

func (b breeder) statement(depth int) *script.Node {
	switch roll := b.IntN(100); {
	case roll < 45 || depth == 0:
		return b.deed()
	case roll < 88:
		otherwise := script.New(script.Block)
		if b.oneIn(4) {
			otherwise = b.block(depth - 1)
		}
		return script.New(script.If, b.condition(1), b.block(depth-1), otherwise)
	case roll < 95:
		return script.New(script.Repeat, b.integer(2, 4), b.block(depth-1))
	case roll < 97:
		return &script.Node{Op: script.Assign, Text: b.variable().Text, Kids: []*script.Node{b.number(1)}}
	}
	return script.New(script.Return)
}

// deed is a turn toward the enemy, an action, or a burst of one attack.
func (b breeder) deed() *script.Node {
	switch b.IntN(5) {
	case 0:
		return b.steer()
	case 1:
		return b.burst()
	}
	return b.action()
}

func (b breeder) block(depth int) *script.Node {
	body := script.New(script.Block, b.statement(depth))
	for b.oneIn(3) {
		body.Kids = append(body.Kids, b.statement(depth))
	}
	return body
}

func (b breeder) action() *script.Node {
	switch action := pick(b.Rand, b.actions...); {
	case action == script.Turn:
		return script.NewCall(action, pick(b.Rand, script.NewString("left"), script.NewString("right"), script.NewNumber(2)))
	case action == script.Grenade && b.oneIn(2):
		if b.oneIn(2) {
			sideways := pick(b.Rand, script.NewNumber(0), shortGap, script.New(script.Negate, shortGap))
			return script.NewCall(action, longGap, sideways)
		}
		return script.NewCall(action, b.offset()...)
	default:
		return script.NewCall(action)
	}
}

func (b breeder) steer() *script.Node {
	return call(pick(b.Rand, "face_enemy", "face_enemy", "face_enemy", "face_enemy_line", "face_along_x", "face_along_y"))
}

// gap is how far the nearest enemy is along an axis.
func (b breeder) gap() *script.Node {
	gap := call(pick(b.Rand, "gap_x", "gap_y"))
	return pick(b.Rand, gap, script.New(script.Negate, gap), call("abs", gap))
}

func (b breeder) condition(depth int) *script.Node {
	switch roll := b.IntN(100); {
	case roll < 15 && depth > 0:
		return script.New(pick(b.Rand, script.And, script.Or), b.condition(depth-1), b.condition(depth-1))
	case roll < 42:
		return b.look()
	case roll < 48:
		return script.NewCall(script.IsTileEmpty, b.offset()...)
	case roll < 70:
		return script.New(b.comparison(), longGap, b.integer(1, 8))
	case roll < 84:
		return script.New(b.comparison(), shortGap, b.integer(0, 2))
	case roll < 88:
		return script.New(b.comparison(), b.gap(), pick(b.Rand, b.integer(0, 5), b.gap()))
	case roll < 95:
		limit := pick(b.Rand, script.NewNumber(float64(10+10*b.IntN(10))), script.NewCall(script.GetEntityHealth, b.id()))
		return script.New(pick(b.Rand, script.Less, script.Greater), script.NewCall(script.GetEntityHealth, b.id()), limit)
	case roll < 96:
		return script.NewCall(script.IsEntityAlive, b.id())
	}
	return script.New(b.comparison(), b.number(1), b.number(1))
}

// look compares what is on a tile with something that could be.
func (b breeder) look() *script.Node {
	getter, op := script.ScanTile, script.Equal
	if b.oneIn(8) {
		getter = pick(b.Rand, script.GetTileType, script.GetTileOccupantType)
	}
	if b.oneIn(5) {
		op = script.NotEqual
	}
	return script.New(op, script.NewCall(getter, b.offset()...), b.answer(getter))
}

// answer is a string that a getter can give.
func (b breeder) answer(getter script.Builtin) *script.Node {
	switch {
	case getter == script.GetTileType:
		return script.NewString(pick(b.Rand, b.game.TileCodes()...))
	case getter == script.GetTileOccupantID:
		return script.NewString(pick(b.Rand, "", "enemy1", "enemy2", "ally1"))
	case getter == script.GetEntityTeam:
		return script.NewString(pick(b.Rand, "A", "B", "C", "D"))
	case !b.oneIn(3):
		return script.NewString("enemy")
	case getter == script.GetTileOccupantType:
		return script.NewString(pick(b.Rand, "none", "unknown_entity", "ally", "obstacle"))
	}
	return script.NewString(pick(b.Rand, "empty", "ally", "obstacle", "out_of_bounds"))
}

// offset is a tile near the robot, and most often one straight ahead.
func (b breeder) offset() []*script.Node {
	if b.oneIn(2) {
		return []*script.Node{script.NewNumber(float64(1 + min(b.IntN(6), b.IntN(6)))), script.NewNumber(0)}
	}
	return []*script.Node{b.integer(-1, 3), b.integer(-2, 2)}
}

func (b breeder) number(depth int) *script.Node {
	switch roll := b.IntN(100); {
	case roll < 20 && depth > 0:
		return script.New(b.arithmetic(), b.number(depth-1), b.number(depth-1))
	case roll < 50:
		return b.integer(-2, 6)
	case roll < 60:
		return b.gap()
	case roll < 70:
		return pick(b.Rand, longGap, shortGap)
	case roll < 80:
		return b.variable()
	case roll < 90:
		return script.NewCall(pick(b.Rand, script.GetPosX, script.GetPosY))
	}
	return script.NewCall(b.entityGetter(), b.id())
}

func (b breeder) integer(least, most int) *script.Node {
	return script.NewNumber(float64(least + b.IntN(most-least+1)))
}

func (b breeder) variable() *script.Node {
	return &script.Node{Op: script.Variable, Text: pick(b.Rand, "a", "b", "c")}
}

func (b breeder) id() *script.Node {
	return script.NewString(pick(b.Rand, "enemy", "enemy", "enemy", "me", "me", "ally", "enemy1"))
}

func (b breeder) entityGetter() script.Builtin {
	return pick(b.Rand, script.GetEntityX, script.GetEntityY, script.GetEntityHealth)
}

func (b breeder) comparison() script.Op {
	return pick(b.Rand, script.Less, script.Less, script.Greater, script.Greater,
		script.Equal, script.NotEqual, script.LessOrEqual, script.GreaterOrEqual)
}

// arithmetic leaves out division, which would mostly be by zero.
func (b breeder) arithmetic() script.Op {
	return pick(b.Rand, script.Add, script.Subtract, script.Multiply)
}
