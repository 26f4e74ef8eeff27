// Package world is the robots' arena without their scripts: the ruleset, the
// maps, and what each action and getter does.
//
// A battle is a series of rounds. In each, the sides take turns, robot by robot:
//
//	for w.Reset(place, first); !w.Over; w.EndTurn() {
//		if robot := w.BeginTurn(); !w.Halted {
//			// Its script calls w.Act and the getters, until w.Halted.
//		}
//	}
//
// Actions and getters apply to the robot whose turn it is. Their coordinates are
// relative to it: so many tiles ahead, and so many to its right. Nothing here
// allocates, once the first battle is set up, unless there is a Log.
package world

import (
	"fmt"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

// A World is one battle.
type World struct {
	Rules *Ruleset
	// Rounds is the turn limit, and Round counts the rounds that are complete.
	Rounds, Round int
	// Log, if it is set, is told what happens.
	Log func(kind sim.EventKind, format string, args ...any)

	Place Place
	// Robots are in the order of their turns, and Teams in that of their spawns.
	Robots []Robot
	Teams  [2][]*Robot
	// Actor is the robot whose turn it is. It has Points left, has made Uses of
	// each action, and has paid for ActionCount in all.
	Actor       *Robot
	Points      int
	Uses        [script.Actions]uint8
	ActionCount int
	// Halted says that the turn cannot go on, and Over that the battle cannot.
	Halted, Over bool

	// felt has the statuses that acted on the actor as this turn began. It can
	// still cure one whose last turn this is.
	felt          [statuses]bool
	width, height int
	cells         []cell
	alive         [2]int
	progress      progress
}

// A Robot is one of a side's machines.
type Robot struct {
	Body
	// Side is 0 for the first warrior. Number counts from 0 within the side.
	Side, Number int
	// Fate is the action, tile or status that destroyed it.
	Fate   string
	index  int
	letter byte
}

// A Body is all of a robot that can change.
type Body struct {
	Point
	Facing  Point
	Health  int
	suffers [statuses]int16 // the turns that each status has left
}

// String names a robot after its spawn.
func (r *Robot) String() string { return fmt.Sprintf("%c%d", r.letter, r.Number+1) }

// Condition is a robot's health and its statuses, in words.
func (r *Robot) Condition() string {
	if r.Health == 0 {
		return "destroyed"
	}
	words := []string{fmt.Sprintf("health %d", r.Health)}
	for status, turns := range r.suffers {
		if turns > 0 {
			words = append(words, statusNames[status])
		}
	}
	return strings.Join(words, ", ")
}

// Reset sets up a battle in which the side first has the first turn.
func (w *World) Reset(place Place, first int) {
	if w.Robots == nil {
		w.Robots = make([]Robot, 0, 2*MaxTeam) // never moved, so that pointers into it hold
	}
	*w = World{
		Rules: w.Rules, Rounds: w.Rounds, Log: w.Log, Place: place,
		Robots: w.Robots[:0], Teams: [2][]*Robot{w.Teams[0][:0], w.Teams[1][:0]},
		width: place.Board.Width, height: place.Board.Height, cells: append(w.cells[:0], place.Board.cells...),
	}
	for number := range MaxTeam {
		for _, side := range [2]int{first, 1 - first} {
			if number < len(place.Teams[side].Spawns) {
				w.spawn(side, number)
			}
		}
	}
	w.Actor = &w.Robots[0]
	w.progress.firstGap = w.Teams[0][0].Distance(w.Teams[1][0].Point)
	w.progress.gap = w.progress.firstGap
}

func (w *World) spawn(side, number int) {
	team, index := w.Place.Teams[side], len(w.Robots)
	at := team.Spawns[number]
	body := Body{Point: at, Facing: at.toward(w.Place.Teams[1-side].Spawns[0]), Health: w.Rules.Health}
	w.Robots = append(w.Robots, Robot{Body: body, Side: side, Number: number, index: index, letter: team.Letter})
	w.Teams[side] = append(w.Teams[side], &w.Robots[index])
	w.cell(at).robot = uint8(index + 1)
	w.alive[side]++
}

// BeginTurn refills the actor's points and lets its statuses tell.
func (w *World) BeginTurn() *Robot {
	r := w.Actor
	w.Points, w.Uses, w.ActionCount, w.Halted = w.Rules.ActionPoints, [script.Actions]uint8{}, 0, false
	for status, turns := range r.suffers {
		w.felt[status] = turns > 0
	}
	if w.felt[shortCircuit] {
		r.suffers[shortCircuit]--
		w.Points = max(0, w.Points-w.Rules.ShortCircuit.ActionPoints)
		if w.Log != nil {
			w.Log(sim.Information, "has a short-circuit, and only %d AP", w.Points)
		}
	}
	if w.felt[overheat] {
		r.suffers[overheat]--
		w.hurt(r, w.Rules.Overheat.Damage, "overheat")
	}
	return r
}

// EndTurn passes the turn to the next living robot.
func (w *World) EndTurn() {
	w.noteApproach()
	for next := w.Actor.index + 1; !w.Over; next++ {
		if next == len(w.Robots) {
			next = 0
			w.Round++
			w.Over = w.Round >= w.Rounds
		}
		if w.Robots[next].Health > 0 {
			w.Actor = &w.Robots[next]
			return
		}
	}
}

// cell is nil off the map.
func (w *World) cell(at Point) *cell {
	if uint(at.X) >= uint(w.width) || uint(at.Y) >= uint(w.height) {
		return nil
	}
	return &w.cells[at.Y*w.width+at.X]
}

func (w *World) tile(c *cell) *Tile { return &w.Rules.Tiles[c.tile] }

// At gives the tile at a place on the map, and the robot on it or nil.
func (w *World) At(at Point) (*Tile, *Robot) {
	c := w.cell(at)
	if c.robot == 0 {
		return w.tile(c), nil
	}
	return w.tile(c), &w.Robots[c.robot-1]
}
