package fitness

import (
	"sync"
	"sync/atomic"

	"github.com/evolve/evolve/sim"
)

// orders remembers sim.Spread for each number of starts, of which a game has few.
type orders struct {
	known sync.Map
	// first is quicker to find, and in most games the only one.
	first atomic.Pointer[[]int]
}

func (o *orders) of(starts int) []int {
	if first := o.first.Load(); first != nil && len(*first) == starts {
		return *first
	}
	order, ok := o.known.Load(starts)
	if !ok {
		order, _ = o.known.LoadOrStore(starts, sim.Spread(starts))
		o.first.CompareAndSwap(nil, new(order.([]int)))
	}
	return order.([]int)
}

// startOf is the start that a round plays against a seat. Each seat shifts the order by its own
// amount, or a short sample would meet every opponent at the same few offsets.
func startOf(order []int, seat, round int) int {
	const rootThreeStep = 0xBB67AE85
	shift := int(uint64(uint32(seat)*rootThreeStep) * uint64(len(order)) >> 32)
	return (order[round%len(order)] + shift) % len(order)
}

// A span is the rounds from one up to another, against the opponent in a seat. In a series,
// the first is 0.
type span struct {
	a, b           sim.Warrior
	seat, from, to int
}

func (o *orders) match(game sim.Game, s span) Match {
	if series := game.Series(s.a, s.b); series != nil {
		return Match{A: s.a, B: s.b, Starts: series[s.from:s.to]}
	}
	order, starts := o.of(game.Starts(s.a, s.b)), make([]int, s.to-s.from)
	for i := range starts {
		starts[i] = startOf(order, s.seat, s.from+i)
	}
	return Match{A: s.a, B: s.b, Starts: starts}
}
