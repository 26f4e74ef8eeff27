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
	seats   [2]referee.Seat
}

// NewArena sets up the tuned machine.
func (g *Game) NewArena() sim.Arena { return &arena{game: g} }

func (r *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	for i, start := range starts {
		r.seats = r.game.seatPair(a, b, start)
		r.machine.Load(r.seats[:], r.game.pairLimits())
		if err := r.machine.Run(ctx, math.MaxInt); err != nil {
			return err
		}
		results[i] = resultFor(seatOfA(start), &r.machine.Referee)
	}
	return nil
}

// resultFor is how a battle ended for one of the first two seats. Every win has
// a higher margin than every loss, and the referee's grade orders each kind.
func resultFor(seat int, battle *referee.Referee) sim.Result {
	const half = sim.MaxMargin / 2
	result := sim.Result{Work: uint32(min(battle.TotalWork(), math.MaxUint32))}
	if battle.Ending != referee.Finished {
		// Either side can cause a runaway, by forking or by breaking the other's
		// code. Were it a win for one of them, a search would breed runaways.
		result.Outcome, result.Cut = sim.Tie, true
		return result
	}
	grade := int16(battle.Grade() * (half - 1) / referee.Whole)
	if seat == 1 {
		grade = -grade
	}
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
	r.seats[0] = referee.Seat{Number: 1, Code: code}
	limits := r.game.pairLimits()
	limits.Short = false // which would end a lone champion's run at the first check
	r.machine.Load(r.seats[:1], limits)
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
