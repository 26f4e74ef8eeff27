package robots

import (
	"maps"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

// blame finds the action behind each side's end. After each action it compares
// the world with what it was before, and puts the changes down to that action.
type blame struct {
	action *sim.Turn // the one in progress, if any
	tiles  []*world.Tile
	// reshaped has the action that last changed each tile, and overheated the one
	// that began each robot's overheat.
	reshaped   map[int]*sim.Turn
	overheated map[int]*sim.Turn
	destroyed  [2 * world.MaxTeam]bool
	deaths     []sim.Death
}

// overheat is the only status that does damage.
const overheat = "overheat"

func newBlame(w *world.World) blame {
	b := blame{reshaped: map[int]*sim.Turn{}, overheated: map[int]*sim.Turn{}}
	for cell := range w.Place.Board.Width * w.Place.Board.Height {
		tile, _ := w.At(pointOf(w, cell))
		b.tiles = append(b.tiles, tile)
	}
	return b
}

func (b *blame) clone() blame {
	copied := *b
	copied.tiles, copied.deaths = slices.Clone(b.tiles), slices.Clone(b.deaths)
	copied.reshaped, copied.overheated = maps.Clone(b.reshaped), maps.Clone(b.overheated)
	return copied
}

// begin is told of an action before it takes effect.
func (b *blame) begin(w *world.World, tick int, action script.Builtin) {
	b.end(w, tick)
	site := sim.Site{Cell: cellOf(w, w.Actor.Point), Text: action.String()}
	b.action = &sim.Turn{Tick: tick, Side: w.Actor.Side, Site: site}
}

// end closes the action in progress, or the part of a turn before its first.
func (b *blame) end(w *world.World, tick int) {
	for i := range w.Robots {
		robot := &w.Robots[i]
		if robot.Health == 0 && !b.destroyed[i] {
			b.destroyed[i] = true
			b.noteDestruction(w, tick, i)
		}
		if !robot.Suffers(overheat) {
			delete(b.overheated, i)
		} else if b.overheated[i] == nil {
			b.overheated[i] = b.action
		}
	}
	for cell, before := range b.tiles {
		if tile, _ := w.At(pointOf(w, cell)); tile != before {
			b.tiles[cell], b.reshaped[cell] = tile, b.action
		}
	}
	b.action = nil
}

func (b *blame) noteDestruction(w *world.World, tick, index int) {
	robot := &w.Robots[index]
	for i := range w.Robots {
		if w.Robots[i].Side == robot.Side && !b.destroyed[i] {
			return
		}
	}
	cell := cellOf(w, robot.Point)
	cause := b.action
	if robot.Fate == overheat {
		cause = b.overheated[index]
	} else if maker := b.reshaped[cell]; maker != nil && robot.Fate == b.tiles[cell].Name {
		cause = maker
	}
	b.deaths = append(b.deaths, sim.Death{Side: robot.Side, Clues: []sim.Clue{{
		Tick:    tick,
		What:    "lost its last robot, " + robot.String() + ", to",
		Site:    sim.Site{Cell: cell, Text: robot.Fate},
		Written: cause,
	}}})
}

func pointOf(w *world.World, cell int) world.Point {
	return world.Point{X: cell % w.Place.Board.Width, Y: cell / w.Place.Board.Width}
}

func cellOf(w *world.World, at world.Point) int { return at.Y*w.Place.Board.Width + at.X }
