package world

import (
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

func (w *World) attack(builtin script.Builtin, action *Action, x, y int) bool {
	actor := w.Actor
	centre, reach := actor.Point, 0
	switch action.pattern {
	case projectilePattern:
		centre = actor.moved(actor.Facing, w.flight(action), 0)
	case beamPattern:
		reach = w.flight(action)
	case throwPattern:
		if abs(x)+abs(y) > action.Range {
			return w.refuse(builtin, "the target is out of range")
		}
		centre = actor.moved(actor.Facing, x, y)
		if w.cell(centre) == nil {
			return w.refuse(builtin, "the target is off the map")
		}
	}
	missed := true
	for i := range w.Robots {
		victim := &w.Robots[i]
		ahead, right := centre.offset(actor.Facing, victim.Point)
		inside := right == 0 && ahead >= 1 && ahead <= reach
		if action.pattern != beamPattern {
			inside = action.Covers(ahead, right)
		}
		if inside && w.canHurt(action, victim) {
			w.strike(builtin, action, victim)
			missed = false
		}
	}
	if missed && w.Log != nil {
		w.Log(sim.Information, "%s hits nobody", builtin)
	}
	return true
}

// flight is how many tiles a projectile or a beam travels.
func (w *World) flight(action *Action) int {
	at, facing := w.Actor.Point, w.Actor.Facing
	for flown := range action.Range {
		at = Point{at.X + facing.X, at.Y + facing.Y}
		c := w.cell(at)
		if c == nil || w.tile(c).BlocksShots && !action.ThroughWalls {
			return flown
		}
		if c.robot != 0 && action.pattern == projectilePattern {
			return flown + 1
		}
	}
	return action.Range
}

func (w *World) canHurt(action *Action, victim *Robot) bool {
	if victim == w.Actor {
		return action.SelfHit
	}
	return victim.Health > 0 && (victim.Side != w.Actor.Side || w.Rules.FriendlyFire)
}

func (w *World) strike(builtin script.Builtin, action *Action, victim *Robot) {
	cover := w.tile(w.cell(victim.Point)).Cover
	w.hurt(victim, max(0, action.Damage-cover), builtin.String())
	w.afflict(victim, action.causes)
	if action.Push > 0 && victim != w.Actor {
		w.slide(victim, w.Actor.Facing, action.Push)
	}
}

func (w *World) hurt(r *Robot, damage int, cause string) {
	damage = min(damage, r.Health)
	if damage == 0 {
		return
	}
	r.Health -= damage
	w.progress.wounds[r.Side] = min(w.progress.wounds[r.Side]+damage, w.fullHealth(r.Side))
	if w.Log != nil {
		w.Log(sim.Information, "%s takes %d damage from %s: %s", r, damage, cause, r.Condition())
	}
	if r.Health == 0 {
		r.Fate = cause
		w.cell(r.Point).robot = 0
		w.alive[r.Side]--
		w.Over = w.Over || w.alive[r.Side] == 0
		w.Halted = w.Halted || w.Over || r == w.Actor
	}
}

// afflict starts a status, or starts its count of turns again.
func (w *World) afflict(r *Robot, with status) {
	if with == noStatus || r.Health == 0 {
		return
	}
	turns := w.Rules.Overheat.Turns
	if with == shortCircuit {
		turns = w.Rules.ShortCircuit.Turns
	}
	r.suffers[with] = int16(turns)
	if w.Log != nil {
		w.Log(sim.Information, "%s has %s for %d turns", r, statusNames[with], turns)
	}
}

// cure reports whether the robot had that status.
func (w *World) cure(r *Robot, of status) bool {
	if r == w.Actor && w.felt[of] {
		w.felt[of] = false
	} else if r.suffers[of] == 0 {
		return false
	}
	r.suffers[of] = 0
	if w.Log != nil {
		w.Log(sim.Information, "%s is cured of %s", r, statusNames[of])
	}
	return true
}
