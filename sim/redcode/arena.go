package redcode

import (
	"context"
	"math"
	"math/bits"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/kernel"
)

// The plain interpreter and the kernel begin and end battles in the same terms.
type (
	seating = kernel.Seating
	ending  = kernel.Ending
	opening = kernel.Opening
)

// A player plays a line-up's seatings in the order given, on the P-space that it
// was made with. The kernel is one, and the plain interpreter another.
type player interface {
	play(ctx context.Context, lineUp []*Warrior, seatings []seating, endings []ending) error
	// watch runs the warrior of a player with one side, and adds to the use of each cell.
	watch(warrior *Warrior, cycles int, uses []use) opening
}

// batchSize is how many battles a player is given at once.
const batchSize = 64

// An arena plays duels.
type arena struct {
	rules    Rules
	pspace   *pspace
	player   player
	profiler *profiler
	pair     [2]*Warrior
	seatings [batchSize]seating
	endings  [batchSize]ending
}

// NewArena sets up the memory for any number of duels on one goroutine.
func (g *Game) NewArena() sim.Arena {
	memory := newPSpace(g.rules, 2)
	return &arena{rules: g.rules, pspace: memory, player: newPlayer(g.rules, memory), profiler: newProfiler(g.rules)}
}

func (r *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	r.pair = [2]*Warrior{a.(*Warrior), b.(*Warrior)}
	if inSeries(r.pair[:]...) {
		r.pspace.reset(r.pair[:]...)
	}
	for len(starts) > 0 {
		count := min(len(starts), batchSize)
		for i, start := range starts[:count] {
			r.rules.seatDuel(&r.seatings[i], start)
		}
		if err := r.player.play(ctx, r.pair[:], r.seatings[:count], r.endings[:count]); err != nil {
			return err
		}
		for i, end := range r.endings[:count] {
			results[i] = r.rules.result(end)
		}
		starts, results = starts[count:], results[count:]
	}
	return nil
}

func (r *arena) Profile(warrior sim.Warrior) sim.Profile {
	return r.profiler.profile(warrior.(*Warrior))
}

// inSeries says that a round can depend on those before it. No battle can make
// an opcode that no warrior began with.
func inSeries(lineUp ...*Warrior) bool {
	for _, warrior := range lineUp {
		if warrior.readsPSpace {
			return true
		}
	}
	return false
}

func survived(end ending, side int) bool { return end.Survivors>>side&1 != 0 }

func survivorCount(end ending) int { return bits.OnesCount64(end.Survivors) }

// result is how a battle ended for side 0. Its work is the turns, and an
// allowance for clearing the core.
func (r *Rules) result(end ending) sim.Result {
	result := sim.Result{Outcome: sim.Tie, Work: uint32(min(end.Turns+int64(16+r.CoreSize/16), math.MaxUint32))}
	switch {
	case !survived(end, 0):
		result.Outcome = sim.Loss
	case survivorCount(end) == 1:
		result.Outcome = sim.Win
	}
	return result
}
