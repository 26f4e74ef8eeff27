package fitness

import (
	"context"
	"math"

	"github.com/evolve/evolve/sim"
)

// A Player plays the entries of samples on one arena. It is not safe for concurrent use.
type Player struct {
	sim.Arena
	list   *List
	starts []int
	result [1]sim.Result
	// series holds those that the latest warrior has played on the latest layout.
	series  map[battle][]sim.Result
	warrior sim.Warrior
	layout  *layout
}

// NewPlayer sets up an arena.
func (l *List) NewPlayer() *Player {
	return &Player{Arena: l.game.NewArena(), list: l, series: map[battle][]sim.Result{}}
}

// Examine plays the whole of a sample.
func (p *Player) Examine(ctx context.Context, s Sample, warrior sim.Warrior) (*Evidence, error) {
	var race Race
	race.Begin(p.list.Blank(s), warrior, ToTheEnd)
	if err := race.Run(ctx, p, math.MaxInt64, 0); err != nil {
		return nil, err
	}
	return race.Evidence(), nil
}

func (p *Player) play(ctx context.Context, y *layout, warrior sim.Warrior, entry int) (sim.Result, error) {
	if p.warrior != warrior || p.layout != y {
		clear(p.series)
		p.warrior, p.layout = warrior, y
	}
	b := y.battle(entry)
	if len(p.series) > 0 {
		if played := p.series[y.seriesOf(b)]; played != nil {
			return played[int(b.round-y.seriesOf(b).round)%len(played)], nil
		}
	}
	match, at := p.list.match(y, warrior, b, p.starts)
	p.starts = match.Starts
	results := p.result[:]
	if len(match.Starts) > 1 {
		results = make([]sim.Result, len(match.Starts))
	}
	err := p.Play(ctx, match.A, match.B, match.Starts, results)
	if err == nil && len(results) > 1 {
		p.series[y.seriesOf(b)] = results
	}
	return results[at], err
}
