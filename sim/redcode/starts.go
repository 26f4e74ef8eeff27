package redcode

import (
	"context"
	"fmt"

	"github.com/evolve/evolve/sim"
)

// places counts the offsets at which the second warrior may lie.
func (r *Rules) places() int { return r.CoreSize - 2*r.Distance + 1 }

func (r Rules) offset(start int) int { return r.Distance + start/2 }

// seatDuel writes the seating that a pair's start stands for.
func (r *Rules) seatDuel(seats *seating, start int) {
	if start < 0 || start > 2*(r.CoreSize-2*r.Distance)+1 {
		panic("redcode: start out of range")
	}
	seats.First, seats.Offsets[1] = uint16(start%2), uint16(r.Distance+start/2)
}

// Starts counts the starts of `pmars -P`: every offset, in both orders.
func (g *Game) Starts(_, _ sim.Warrior) int { return 2 * g.rules.places() }

// DescribeStart names a start for a person: "offset 2667, moving first".
func (g *Game) DescribeStart(_, _ sim.Warrior, start int) string {
	return fmt.Sprintf("offset %d, moving %s", g.rules.offset(start), [2]string{"first", "second"}[start%2])
}

// Series is the order of [sim.Spread] when either warrior has an LDP, and nil otherwise.
func (g *Game) Series(a, b sim.Warrior) []int {
	if !inSeries(a.(*Warrior), b.(*Warrior)) {
		return nil
	}
	return g.series()
}

// StartAt is the start with a at 0 moving first, and b at offset.
func (g *Game) StartAt(_, _ sim.Warrior, offset int) (int, error) {
	low, high := g.rules.Distance, g.rules.CoreSize-g.rules.Distance
	if offset < low || offset > high {
		return 0, fmt.Errorf("offset is %d, and must be from %d to %d", offset, low, high)
	}
	return 2 * (offset - low), nil
}

// Offset is where b lies at a start, with a at 0.
func (g *Game) Offset(_, _ sim.Warrior, start int) int { return g.rules.offset(start) }

// maxRounds is the longest series that [Game.PlayRounds] plays.
const maxRounds = 10_000_000

// PlayRounds plays the series of `pmars -r rounds -F offset`.
func (g *Game) PlayRounds(ctx context.Context, a, b sim.Warrior, rounds, offset int) ([]sim.Result, error) {
	if rounds < 1 || rounds > maxRounds {
		return nil, fmt.Errorf("rounds is %d, and must be from 1 to 10,000,000", rounds)
	}
	if _, err := g.StartAt(a, b, offset); err != nil {
		return nil, err
	}
	results := make([]sim.Result, rounds)
	if err := g.NewArena().Play(ctx, a, b, g.rules.roundStarts(rounds, offset), results); err != nil {
		return nil, err
	}
	return results, nil
}

// roundStarts draws a pair's starts as pMARS does.
func (r Rules) roundStarts(rounds, offset int) []int {
	placer := placer{rules: r, sides: 2, seed: offset - r.Distance, next: parkMiller}
	starts := make([]int, rounds)
	for round := range starts {
		starts[round] = placer.nextStart()
	}
	return starts
}
