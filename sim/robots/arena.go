package robots

import (
	"context"
	"hash/fnv"
	"math"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/vm"
	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

type arena struct {
	game    *Game
	world   *world.World
	machine *vm.Machine
	saved   world.Snapshot
	idle    *vm.Program
	// work is the battle's cost so far, and the context is next asked at checkAt.
	work, checkAt int64
	// turns counts the turns that were played, and not leapt over.
	turns int
}

// The unit of work is one instruction of a compiled script.
const (
	workPerTurn   = 8
	workPerAction = 4
	workPerCheck  = 1 << 16 // a few milliseconds at most
)

// NewArena sets up the memory for battles on one goroutine.
func (g *Game) NewArena() sim.Arena {
	w := g.newWorld()
	return &arena{game: g, world: w, machine: vm.New(w), idle: vm.Compile(&script.Script{Entry: script.New(script.Block)})}
}

func (a *arena) Play(ctx context.Context, first, second sim.Warrior, starts []int, results []sim.Result) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	programs := [2]*vm.Program{first.(*Warrior).program(), second.(*Warrior).program()}
	for i, start := range starts {
		a.reset(programs, start)
		if err := a.battle(ctx); err != nil {
			return err
		}
		results[i] = a.world.Result()
		results[i].Work = uint32(min(a.work, math.MaxUint32))
	}
	return nil
}

// workOf is what a battle costs an arena. A replay cannot count that itself,
// since it leaps over nothing.
func (g *Game) workOf(a, b sim.Warrior, start int) uint32 {
	var results [1]sim.Result
	_ = g.NewArena().Play(context.Background(), a, b, []int{start}, results[:]) // only a context can fail it
	return results[0].Work
}

func (a *arena) reset(programs [2]*vm.Program, start int) {
	a.checkAt -= a.work
	a.work = 0
	a.world.Reset(a.game.places[start/2], start%2)
	a.machine.Reset(programs)
}

// battle looks for a repeated state by Brent's method: each round is compared
// with one saved round, which moves on after 1, 2, 4, ... rounds. The rounds
// that do not fill a period are still played, so the margin is exact too.
func (a *arena) battle(ctx context.Context) error {
	const longestWait = 8 // between savings; most circles are short, and are entered late
	w := a.world
	savedAt, wait := 0, 1
	for !w.Over {
		if savedAt > 0 && w.Matches(&a.saved) && a.machine.Matches() {
			w.Skip(w.Round - savedAt)
			savedAt, wait = 0, math.MaxInt
		} else if w.Round-savedAt == wait {
			w.Save(&a.saved)
			a.machine.Save()
			savedAt, wait = w.Round, min(2*wait, max(longestWait, w.Round/2))
		}
		for round := w.Round; w.Round == round && !w.Over; w.EndTurn() {
			if err := a.turn(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *arena) turn(ctx context.Context) error {
	a.turns++
	a.world.BeginTurn()
	if !a.world.Halted {
		a.work += int64(a.machine.Turn())
	}
	a.work += int64(workPerTurn + workPerAction*a.world.ActionCount)
	if a.work < a.checkAt {
		return nil
	}
	a.checkAt = a.work + workPerCheck
	return ctx.Err()
}

// Profile plays the opening of the first start against a robot that does
// nothing. In place of processes spawned, its first measure is the share of
// points spent on moving. The second is how far from its enemy it attacks. No
// script is doomed: one that blunders on this map may do well on the others.
func (a *arena) Profile(warrior sim.Warrior) sim.Profile {
	const rounds, farthest = 8, 8.0
	w, robot := a.world, warrior.(*Warrior)
	var spent, moving, attacks, distance float64
	for a.reset([2]*vm.Program{robot.program(), a.idle}, 0); !w.Over && w.Round < rounds; w.EndTurn() {
		w.BeginTurn()
		if w.Halted || w.Actor.Side != 0 {
			continue
		}
		a.machine.Turn()
		spent += float64(w.Rules.ActionPoints - w.Points)
		for action := range script.Heal {
			if uses := float64(w.Uses[action]); action.IsAttack() {
				attacks += uses
				distance += uses * float64(w.Actor.Distance(w.Teams[1][0].Point))
			} else {
				moving += uses * float64(w.Rules.Actions[action].Cost)
			}
		}
	}
	// Code that an idle enemy never calls on may decide a real battle, so all of it is live.
	live := fnv.New64a()
	live.Write([]byte(robot.code))
	return sim.Profile{
		Behaviour: [3]float64{
			min(1, moving/max(1, spent)),
			min(1, distance/max(1, attacks)/farthest),
			min(1, float64(robot.script.Size())/float64(a.game.rules.Length)),
		},
		Live: live.Sum64(),
	}
}
