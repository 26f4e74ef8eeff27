package fitness

import (
	"context"

	"github.com/evolve/evolve/sim"
)

// A Player plays the entries of samples on one arena. It is not safe for concurrent use.
type Player struct {
	sim.Arena
	list   *List
	starts []int
	// series holds the rounds that the latest warrior has played of each series, by seat.
	series map[int][]sim.Result
	latest sim.Warrior
}

// NewPlayer sets up an arena.
func (l *List) NewPlayer() *Player {
	return &Player{Arena: l.game.NewArena(), list: l, series: map[int][]sim.Result{}}
}

// Play appends a warrior's results for the entries. It is fastest where neighbours
// share their opponent.
func (p *Player) Play(
	ctx context.Context, warrior sim.Warrior, s Sample, entries []int32, results []sim.Result,
) ([]sim.Result, error) {
	for len(entries) > 0 {
		index, count := int(entries[0])%s.Opponents, 1
		for count < len(entries) && int(entries[count])%s.Opponents == index {
			count++
		}
		results = append(results, make([]sim.Result, count)...)
		if err := p.playOpponent(ctx, warrior, s, index, entries[:count], results[len(results)-count:]); err != nil {
			return nil, err
		}
		entries = entries[count:]
	}
	return results, nil
}

func (p *Player) playOpponent(
	ctx context.Context, warrior sim.Warrior, s Sample, index int, entries []int32, results []sim.Result,
) error {
	opponent := p.list.opponent(s, index)
	series := p.list.game.Series(warrior, opponent)
	if series == nil {
		order := p.list.orders.of(p.list.game.Starts(warrior, opponent))
		p.starts = p.starts[:0]
		for _, entry := range entries {
			p.starts = append(p.starts, p.list.start(s, int(entry), order))
		}
		return p.Arena.Play(ctx, warrior, opponent, p.starts, results)
	}

	// A series can only be played from its first round, so play ahead and remember.
	if p.latest != warrior {
		clear(p.series)
		p.latest = warrior
	}
	seat, needed := p.list.seat(s, index), 0
	round := func(entry int32) int { return int(entry) / s.Opponents % len(series) }
	for _, entry := range entries {
		needed = max(needed, round(entry)+1)
	}
	if known := len(p.series[seat]); known < needed {
		played := make([]sim.Result, min(max(needed, 3*known), s.Rounds, len(series)))
		if err := p.Arena.Play(ctx, warrior, opponent, series[:len(played)], played); err != nil {
			return err
		}
		p.series[seat] = played
	}
	for i, entry := range entries {
		results[i] = p.series[seat][round(entry)]
	}
	return nil
}
