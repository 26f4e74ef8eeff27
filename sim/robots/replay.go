package robots

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/plain"
	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

type replay struct {
	world *world.World
	minds map[*world.Robot]*plain.Mind
	blame blame
	tick  int
	log   []sim.Event
	// logged counts this turn's lines of each format.
	logged map[string]int
	work   func() uint32
}

// linesPerTurn keeps a runaway loop from flooding the log. It holds for each
// format, so that many readings of getters do not crowd out the damage.
const linesPerTurn = 100

// Replay sets up one battle on the plain interpreter. A tick is one robot's turn.
func (g *Game) Replay(a, b sim.Warrior, start int) sim.Replay {
	r := &replay{world: g.newWorld(), minds: map[*world.Robot]*plain.Mind{}, logged: map[string]int{}}
	r.work = sync.OnceValue(func() uint32 { return g.workOf(a, b, start) })
	r.world.Log = r.note
	r.world.Reset(g.places[start/2], start%2)
	for side, warrior := range [2]sim.Warrior{a, b} {
		for _, robot := range r.world.Teams[side] {
			r.minds[robot] = plain.New(warrior.(*Warrior).script, r.world)
		}
	}
	r.blame = newBlame(r.world)
	return r
}

func (r *replay) note(kind sim.EventKind, format string, args ...any) {
	var isGetter bool
	if len(args) > 0 {
		_, isGetter = args[0].(plain.Reading)
		if action, named := args[0].(script.Builtin); named && kind == sim.Action {
			r.blame.begin(r.world, r.tick, action)
		}
	}
	r.logged[format]++
	switch {
	case r.logged[format] <= linesPerTurn:
		r.write(kind, fmt.Sprintf(format, args...))
	case r.logged[format] == linesPerTurn+1:
		r.write(kind, "(more lines like this are left out of this turn)")
	default:
		return
	}
	r.log[len(r.log)-1].Getter = isGetter
}

func (r *replay) write(kind sim.EventKind, text string) {
	actor := r.world.Actor
	r.log = append(r.log, sim.Event{Tick: r.tick, Side: actor.Side, Kind: kind, Text: actor.String() + ": " + text})
}

func (r *replay) Step() bool {
	w := r.world
	if w.Over {
		return false
	}
	r.tick++
	clear(r.logged)
	r.write(sim.Information, fmt.Sprintf("begins round %d at %s, %s", w.Round+1, w.Actor.Point, describe(w.Actor)))
	w.BeginTurn()
	if !w.Halted {
		if err := r.minds[w.Actor].Turn(); err != nil {
			r.write(sim.Warning, "the turn ends early: "+err.Error())
		}
	}
	r.blame.end(w, r.tick)
	w.EndTurn()
	return !w.Over
}

func describe(robot *world.Robot) string {
	return "facing " + robot.Facing.Compass() + ", " + robot.Condition()
}

func (r *replay) Result() sim.Result {
	result := r.world.Result()
	result.Work = r.work()
	return result
}

// arrows show in a glyph which way a robot faces.
var arrows = map[string]string{"north": "^", "east": ">", "south": "v", "west": "<"}

func (r *replay) Frame() sim.Frame {
	w, board := r.world, r.world.Place.Board
	frame := sim.Frame{
		Tick: r.tick, Columns: board.Width, Sides: make([]sim.Side, 2), Log: slices.Clone(r.log),
		Status: fmt.Sprintf("map %s, round %d of %d", board.Name, min(w.Round+1, w.Rounds), w.Rounds),
	}
	for cell := range board.Width * board.Height {
		tile, robot := w.At(pointOf(w, cell))
		owner, glyph := 0, tile.Code
		if robot != nil {
			side := &frame.Sides[robot.Side]
			side.Processes, side.Cells = side.Processes+1, append(side.Cells, cell)
			owner, glyph = 1+robot.Side, robot.String()[:1]+arrows[robot.Facing.Compass()]
		}
		frame.Owners, frame.Glyphs = append(frame.Owners, uint8(owner)), append(frame.Glyphs, glyph)
	}
	for side, team := range w.Teams {
		var conditions []string
		for _, robot := range team {
			conditions = append(conditions, robot.String()+" "+robot.Condition())
		}
		frame.Sides[side].Status = strings.Join(conditions, "; ")
	}
	return frame
}

func (r *replay) Inspect(cell int) string {
	if board := r.world.Place.Board; cell < 0 || cell >= board.Width*board.Height {
		return "off the map"
	}
	at := pointOf(r.world, cell)
	tile, robot := r.world.At(at)
	line := fmt.Sprintf("%s %s %s", at, tile.Code, tile.Name)
	if robot != nil {
		line += fmt.Sprintf(": robot %s, %s", robot, describe(robot))
	}
	return line
}
