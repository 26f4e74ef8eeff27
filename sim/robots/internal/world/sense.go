package world

import (
	"math"

	"github.com/evolve/evolve/sim/robots/script"
)

// Scan is scan_tile.
func (w *World) Scan(ahead, right int) Word {
	return w.see(w.cell(w.Actor.moved(w.Actor.Facing, ahead, right)))
}

func (w *World) see(c *cell) Word {
	switch {
	case c == nil:
		return OutOfBounds
	case c.robot != 0:
		if w.Robots[c.robot-1].Side == w.Actor.Side {
			return Ally
		}
		return Enemy
	case w.tile(c).BlocksRobots:
		return Obstacle
	}
	return Empty
}

// ReadTile is any getter that takes a tile and gives a string.
func (w *World) ReadTile(getter script.Builtin, ahead, right int) Word {
	switch c := w.cell(w.Actor.moved(w.Actor.Facing, ahead, right)); {
	case getter == script.GetTileType && c != nil:
		return firstTile + Word(c.tile)
	case getter == script.GetTileOccupantID:
		if c == nil || c.robot == 0 {
			return Nothing
		}
		return w.id(&w.Robots[c.robot-1])
	case getter == script.GetTileOccupantType && w.see(c) == Empty:
		if c.tile == w.Rules.Actions[script.PlaceTrap].tile {
			return UnknownEntity
		}
		return None
	default:
		return w.see(c)
	}
}

// id is what the actor calls a robot.
func (w *World) id(r *Robot) Word {
	switch {
	case r == w.Actor:
		return Me
	case r.Side == w.Actor.Side:
		return firstAlly + Word(r.Number)
	}
	return firstEnemy + Word(r.Number)
}

// entity is the robot that the actor means by an id, or nil.
func (w *World) entity(id Word) *Robot {
	own, other := w.Teams[w.Actor.Side&1], w.Teams[^w.Actor.Side&1]
	switch {
	case id == Enemy && len(other) == 1:
		return other[0] // alive, or the battle would be over
	case id == Enemy:
		return w.nearest(other)
	case id == Me:
		return w.Actor
	case id == Ally:
		return w.nearest(own)
	case id >= firstAlly && id < firstAlly+Word(len(own)):
		return own[id-firstAlly]
	case id >= firstEnemy && id < firstEnemy+Word(len(other)):
		return other[id-firstEnemy]
	}
	return nil
}

// nearest is the living robot of a team that is closest to the actor, and not the actor.
func (w *World) nearest(team []*Robot) (found *Robot) {
	least := math.MaxInt
	for _, r := range team {
		if distance := w.Actor.Distance(r.Point); distance < least && r.Health > 0 && r != w.Actor {
			found, least = r, distance
		}
	}
	return found
}

// ReadEntity is any getter that takes an id and gives a number.
func (w *World) ReadEntity(getter script.Builtin, id Word) int {
	r := w.entity(id)
	if r == nil {
		if getter == script.GetEntityX || getter == script.GetEntityY {
			return -1
		}
		return 0
	}
	switch getter {
	case script.GetEntityX:
		return r.X
	case script.GetEntityY:
		return r.Y
	case script.GetEntityHealth:
		return r.Health
	}
	return min(r.Health, 1)
}

// TeamOf is get_entity_team.
func (w *World) TeamOf(id Word) Word {
	if r := w.entity(id); r != nil {
		return firstTeam + Word(r.letter-'A')
	}
	return Nothing
}

// Answers lists the strings that a getter of a string can give.
func (r *Ruleset) Answers(getter script.Builtin) []string {
	spell := func(words ...Word) (spelt []string) {
		for _, word := range words {
			spelt = append(spelt, r.Words[word])
		}
		return spelt
	}
	switch getter {
	case script.ScanTile:
		return spell(Empty, Obstacle, OutOfBounds, Ally, Enemy)
	case script.GetTileOccupantType:
		return spell(None, UnknownEntity, Obstacle, OutOfBounds, Ally, Enemy)
	case script.GetTileType:
		return append(spell(OutOfBounds), r.TileCodes()...)
	case script.GetTileOccupantID:
		return append(spell(Nothing, Me), r.Words[firstAlly:firstTeam]...)
	}
	return append(spell(Nothing), r.Words[firstTeam:firstTile]...)
}
