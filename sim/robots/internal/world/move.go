package world

import (
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

func (w *World) face(direction Point) {
	w.Actor.Facing = direction
	if w.Log != nil {
		w.Log(sim.Information, "faces %s", direction.Compass())
	}
}

func (w *World) isFree(c *cell) bool { return c != nil && c.robot == 0 && !w.tile(c).BlocksRobots }

// walk fails only if the actor cannot take the first step.
func (w *World) walk(builtin script.Builtin, direction Point, tiles int) bool {
	return w.slide(w.Actor, direction, tiles) || w.blocked(builtin, w.cell(w.Actor.moved(direction, 1, 0)))
}

// slide moves a robot tile by tile until it is blocked, and reports whether it moved.
func (w *World) slide(r *Robot, direction Point, tiles int) (moved bool) {
	for ; tiles > 0 && r.Health > 0; tiles-- {
		to := Point{r.X + direction.X, r.Y + direction.Y}
		c := w.cell(to)
		if !w.isFree(c) {
			break
		}
		w.enter(r, to, c)
		moved = true
	}
	return moved
}

// jump passes over whatever a shot does, and over robots.
func (w *World) jump(tiles int) bool {
	r := w.Actor
	for ahead := 1; ahead < tiles; ahead++ {
		if c := w.cell(r.moved(r.Facing, ahead, 0)); c == nil || w.tile(c).BlocksShots {
			return w.blocked(script.Jump, c)
		}
	}
	to := r.moved(r.Facing, tiles, 0)
	c := w.cell(to)
	if !w.isFree(c) {
		return w.blocked(script.Jump, c)
	}
	w.enter(r, to, c)
	return true
}

func (w *World) enter(r *Robot, to Point, c *cell) {
	w.cells[r.Y*w.width+r.X].robot = 0
	r.Point, c.robot = to, uint8(r.index+1)
	tile := w.tile(c)
	if w.Log != nil {
		if r == w.Actor {
			w.Log(sim.Information, "reaches %s", to)
		} else {
			w.Log(sim.Information, "%s is pushed to %s", r, to)
		}
	}
	if tile.inert {
		return
	}
	w.cure(r, tile.cures)
	w.hurt(r, tile.Damage, tile.Name)
	w.afflict(r, tile.causes)
	if tile.becomes != c.tile {
		w.setTile(to, tile.becomes)
	}
}
