package main

import (
	"context"
	"os"
	"time"

	"github.com/urfave/cli/v3"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/view/terminal"
	"github.com/evolve/evolve/sim"
)

// meteredJudge gives a judge that shows its way through so many battles, on a meter that the caller closes.
func meteredJudge(cmd *cli.Command, game sim.Game, battles int) (fitness.Judge, *terminal.Meter) {
	meter := terminal.StartMeter(os.Stderr, "playing", battles)
	return fitness.Judge{Game: game, Runner: fitness.NewPool(meteredGame{game, meter}, workers(cmd))}, meter
}

// A meteredGame has arenas that count their battles.
type meteredGame struct {
	sim.Game
	meter *terminal.Meter
}

func (g meteredGame) NewArena() sim.Arena { return meteredArena{g.Game.NewArena(), g} }

type meteredArena struct {
	sim.Arena
	game meteredGame
}

func (m meteredArena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	step := 64
	if m.game.Series(a, b) != nil {
		step = len(starts)
		foreseeSeries(m.game.meter, step, func(first int) { _ = m.Arena.Play(ctx, a, b, starts[:first], results[:first]) })
	}
	for from := 0; from < len(starts); from += step {
		to := min(from+step, len(starts))
		if err := m.Arena.Play(ctx, a, b, starts[from:to], results[from:to]); err != nil {
			return err
		}
		m.game.meter.Add(to - from)
	}
	return nil
}

// foreseeSeries times the first rounds of a long series, which cannot be counted while it is played.
// An error of theirs comes again with the whole.
func foreseeSeries(meter *terminal.Meter, rounds int, play func(first int)) {
	const first, long = 32, 500
	if rounds >= long {
		began := time.Now()
		play(first)
		meter.Expect(time.Since(began) / first)
	}
}
