package world

import (
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

// Act pays for an action and does it, and reports whether it was both paid for
// and not blocked. For turn, x counts quarter turns clockwise. For grenade, x
// and y are the target.
func (w *World) Act(builtin script.Builtin, x, y int) bool {
	action := &w.Rules.Actions[builtin]
	price := action.Price(w.Uses[builtin])
	if price > w.Points {
		if w.Log != nil {
			w.Log(sim.Warning, "%s needs %d AP, and has %d", builtin, price, w.Points)
		}
		return false
	}
	w.Points -= price
	w.Uses[builtin]++
	w.ActionCount++
	if builtin == script.Say {
		return true // the caller has the message, and logs it
	}
	if w.Log != nil {
		w.Log(sim.Action, "%s for %d AP, leaving %d", builtin, price, w.Points)
	}
	switch r := w.Actor; builtin {
	case script.MoveForward, script.Dash:
		return w.walk(builtin, r.Facing, action.Range)
	case script.MoveBackward:
		return w.walk(builtin, r.Facing.turned(2), action.Range)
	case script.Jump:
		return w.jump(action.Range)
	case script.Turn:
		w.face(r.Facing.turned(x))
	case script.FaceNorth:
		w.face(north)
	case script.FaceSouth:
		w.face(south)
	case script.FaceEast:
		w.face(east)
	case script.FaceWest:
		w.face(west)
	case script.Heal:
		r.Health = min(r.Health+action.Health, w.Rules.Health)
		if w.Log != nil {
			w.Log(sim.Information, "has health %d", r.Health)
		}
	case script.CoolingSystem:
		return w.cure(r, overheat) || w.refuse(builtin, "there is no overheat to cure")
	case script.RepairSystem:
		return w.cure(r, shortCircuit) || w.refuse(builtin, "there is no short-circuit to cure")
	case script.PlaceTrap, script.Dig:
		return w.reshape(builtin, action)
	default:
		return w.attack(builtin, action, x, y)
	}
	return true
}

// DefaultArgument is the x of an action that is called with no arguments.
func (r *Ruleset) DefaultArgument(builtin script.Builtin) int {
	if builtin == script.Turn {
		return 1
	}
	return r.Actions[builtin].Throw
}

// refuse logs why an action that was paid for failed, and returns false.
func (w *World) refuse(builtin script.Builtin, why string) bool {
	if w.Log != nil {
		w.Log(sim.Warning, "%s fails: %s", builtin, why)
	}
	return false
}

// blocked is refuse, for what is in a cell.
func (w *World) blocked(builtin script.Builtin, by *cell) bool {
	switch {
	case w.Log == nil:
	case by == nil:
		w.Log(sim.Warning, "%s is blocked by the edge of the map", builtin)
	case by.robot != 0:
		w.Log(sim.Warning, "%s is blocked by %s", builtin, &w.Robots[by.robot-1])
	default:
		w.Log(sim.Warning, "%s is blocked by %s", builtin, w.tile(by).Name)
	}
	return false
}

// reshape digs, or lays a trap in, the tile ahead.
func (w *World) reshape(builtin script.Builtin, action *Action) bool {
	at := w.Actor.moved(w.Actor.Facing, 1, 0)
	c := w.cell(at)
	if c == nil || c.robot != 0 {
		return w.blocked(builtin, c)
	}
	into := c.tile
	if builtin == script.Dig {
		into = w.tile(c).dug
	} else if w.tile(c).TakesTrap {
		into = action.tile
	}
	if into == c.tile {
		return w.blocked(builtin, c)
	}
	w.setTile(at, into)
	return true
}

func (w *World) setTile(at Point, tile uint8) {
	c := w.cell(at)
	if w.Log != nil {
		w.Log(sim.Information, "the %s at %s becomes %s", w.tile(c).Name, at, w.Rules.Tiles[tile].Name)
	}
	c.tile = tile
	w.progress.edits++
}
