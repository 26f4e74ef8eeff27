package fitness

import (
	"sync"

	"github.com/evolve/evolve/sim"
)

// A Bout is the starts From up to To in the order of a pair. In a series, From
// is 0.
type Bout struct {
	A, B sim.Warrior
	// Seat is B's index on its hill. Each seat turns the order by its own angle,
	// or a short sample would meet every opponent at the same few offsets.
	Seat     int
	From, To int
}

// spreads remembers sim.Spread for each number of starts, of which a game has few.
type spreads struct{ known sync.Map }

func (s *spreads) of(starts int) []int {
	order, ok := s.known.Load(starts)
	if !ok {
		order, _ = s.known.LoadOrStore(starts, sim.Spread(starts))
	}
	return order.([]int)
}

// appendStarts appends the starts of a bout.
func (s *spreads) appendStarts(starts []int, game sim.Game, bout Bout) []int {
	if series := game.Series(bout.A, bout.B); series != nil {
		return append(starts, series[bout.From:bout.To]...)
	}
	const rootTwoStep = 0x6A09E667
	count := game.Starts(bout.A, bout.B)
	turn := int(uint64(uint32(bout.Seat)*rootTwoStep) * uint64(count) >> 32)
	for _, start := range s.of(count)[bout.From:bout.To] {
		start += turn
		if start >= count {
			start -= count
		}
		starts = append(starts, start)
	}
	return starts
}
