package vm42

import (
	"context"
	"hash/fnv"
	"io"
	"math"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/internal/tuned"
	"github.com/evolve/evolve/sim/vm42/isa"
)

type arena struct {
	game    *Game
	machine tuned.Machine
	seating seating
}

// NewArena sets up the tuned machine.
func (g *Game) NewArena() sim.Arena { return &arena{game: g} }

func (r *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	return r.play(ctx, []sim.Warrior{a, b}, starts, results)
}

type meleeArena struct{ arena }

// NewMeleeArena sets up the tuned machine for line-ups of two to four.
func (g *Game) NewMeleeArena() sim.MeleeArena { return &meleeArena{arena{game: g}} }

func (r *meleeArena) Play(ctx context.Context, lineUp []sim.Warrior, seatings []int, results []sim.Result) error {
	return r.play(ctx, lineUp, seatings, results)
}

func (r *arena) play(ctx context.Context, lineUp []sim.Warrior, seatings []int, results []sim.Result) error {
	for i, number := range seatings {
		r.seating = r.game.seat(lineUp, number)
		r.machine.Load(r.seating.seats[:len(lineUp)], r.game.scoredLimits())
		if err := r.finishBattle(ctx); err != nil {
			return err
		}
		results[i] = resultFor(r.seating.seatOfFirst(), &r.machine.Referee)
	}
	return nil
}

// All of a game's arenas together keep to a bound on memory. A battle that
// outgrows ownBytes waits until few others have, which changes no result.
const (
	ownBytes        = 4 << 20
	maxLargeBattles = 3
)

func (r *arena) finishBattle(ctx context.Context) error {
	if err := r.machine.RunWithin(ctx, math.MaxInt, ownBytes); err != nil || r.machine.Ending != referee.Running {
		return err
	}
	defer r.machine.Shrink()
	select {
	case r.game.largeBattles <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-r.game.largeBattles }()
	return r.machine.Run(ctx, math.MaxInt)
}

// Replay sets up one of a pair's battles on the plain machine.
func (g *Game) Replay(a, b sim.Warrior, start int) sim.Replay {
	return g.ReplayMelee([]sim.Warrior{a, b}, start)
}

// ReplayMelee sets up one of a line-up's battles on the plain machine.
func (g *Game) ReplayMelee(lineUp []sim.Warrior, number int) sim.Replay {
	seating := g.seat(lineUp, number)
	// Only the tuned machine knows what the battle costs, and so where it is cut.
	scored := &arena{game: g}
	_ = scored.play(context.Background(), lineUp, []int{number}, make([]sim.Result, 1)) // only a context can fail it
	machine := newRecorded(seating.seats[:len(lineUp)], g.limits())
	machine.Work = scored.machine.Work
	if scored.machine.Ending == referee.OverBudget {
		machine.CutAt = scored.machine.Cycle
	}
	return &replay{machine: machine, order: seating.order}
}

// resultFor is how a battle ended for a seat. Every win has a higher margin than
// every loss, and the referee's grade orders each kind.
func resultFor(seat int, battle *referee.Referee) sim.Result {
	const half = sim.MaxMargin / 2
	result := sim.Result{Work: uint32(min(battle.Work, math.MaxUint32))}
	if battle.Ending != referee.Finished {
		// Any side can cause a runaway, by forking or by breaking the other's
		// code. Were it a win for one of them, a search would breed runaways.
		result.Outcome, result.Cut = sim.Tie, true
		return result
	}
	grade := int16(battle.Grade(seat) * (half - 1) / referee.Whole)
	result.Outcome, result.Margin = sim.Loss, grade-half
	if battle.Winner() == seat {
		result.Outcome, result.Margin = sim.Win, grade+half
	}
	return result
}

func (r *arena) Profile(warrior sim.Warrior) sim.Profile {
	// Five checks show what a champion does, for a small part of a battle's cost.
	const horizon, manyProcesses = 7680, 512
	code := warrior.Code()
	r.seating.seats[0] = referee.Seat{Number: 1, Code: code}
	limits := r.game.scoredLimits()
	limits.Short = false // which would end a lone champion's run at the first check
	r.machine.Load(r.seating.seats[:1], limits)
	_ = r.machine.Run(context.Background(), horizon) // only a context can fail it

	touched := 0
	for address, value := range r.machine.Memory() {
		if address < len(code) && value != code[address] || address >= len(code) && value != 0 {
			touched++
		}
	}
	// All of the code counts as live, since the opponent's processes run it too.
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, code)
	return sim.Profile{
		Doomed: r.machine.TotalProcesses() == 0,
		Behaviour: [3]float64{
			min(1, math.Log2(float64(r.machine.Peak))/math.Log2(manyProcesses)),
			math.Log2(float64(1+touched)) / math.Log2(1+isa.MemorySize),
			min(1, float64(len(code))/float64(r.game.rules.Length)),
		},
		Live: hash.Sum64(),
	}
}
