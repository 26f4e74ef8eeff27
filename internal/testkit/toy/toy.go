// Package toy is a game whose results are known in closed form, for testing the
// packages that know no game.
//
// A warrior is a string of bytes, and its strength is their mean. It wins a start
// with a chance of its strength over the sum of both, by a hash of the start and
// of each side's first byte: warriors that share that byte have the same luck.
package toy

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// Starts is the number of starts of every pair.
const Starts = 200

// SeriesByte begins a warrior whose pairs are a series.
const SeriesByte = 0xFF

// A Warrior is its own code.
type Warrior struct{ code string }

// New makes a warrior.
func New(code ...byte) *Warrior { return &Warrior{string(code)} }

// Code implements [sim.Warrior].
func (w *Warrior) Code() string { return w.code }

// Header implements [sim.Warrior].
func (w *Warrior) Header() sim.Header { return sim.Header{} }

func strength(w sim.Warrior) (sum float64) {
	for _, b := range []byte(w.Code()) {
		sum += float64(b)
	}
	return sum / float64(len(w.Code()))
}

// Game is the game, its arena and its codec in one. What a test does not need of
// [sim.Game] is missing, and panics.
type Game struct {
	sim.Game
	// Played counts the battles that were really played.
	Played atomic.Int64
}

// Outcome is how a start ends.
func Outcome(a, b sim.Warrior, start int) sim.Outcome {
	luck := rand.New(rand.NewPCG(uint64(a.Code()[0])<<8|uint64(b.Code()[0]), uint64(start))).Float64()
	if luck*(strength(a)+strength(b)) < strength(a) {
		return sim.Win
	}
	return sim.Loss
}

// Decode implements [sim.Game].
func (g *Game) Decode(code string) (sim.Warrior, error) { return &Warrior{code}, nil }

// Print implements [sim.Game].
func (g *Game) Print(w sim.Warrior, _ sim.Header) string { return fmt.Sprintf("%x\n", w.Code()) }

// Opcodes implements [sim.Game].
func (g *Game) Opcodes(sim.Warrior) []string { return nil }

// Starts implements [sim.Game].
func (g *Game) Starts(_, _ sim.Warrior) int { return Starts }

// Series implements [sim.Game].
func (g *Game) Series(a, b sim.Warrior) []int {
	if a.Code()[0] == SeriesByte || b.Code()[0] == SeriesByte {
		return sim.Spread(Starts)
	}
	return nil
}

// NewArena implements [sim.Game].
func (g *Game) NewArena() sim.Arena { return g }

// Play implements [sim.Arena], and fails on a long series that is split. A sample plays short ones.
func (g *Game) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	if series := g.Series(a, b); series != nil && len(starts) > 10 && !slices.Equal(starts, series[:len(starts)]) {
		return errors.New("a series was not played from its first round")
	}
	g.Played.Add(int64(len(starts)))
	for i, start := range starts {
		results[i] = sim.Result{Outcome: Outcome(a, b, start), Work: 100}
	}
	return ctx.Err()
}

// Profile implements [sim.Arena]. A warrior of no strength is doomed, and its
// first byte decides its niche.
func (g *Game) Profile(w sim.Warrior) sim.Profile {
	behaviour := [3]float64{float64(w.Code()[0]) / 256}
	return sim.Profile{Doomed: strength(w) == 0, Behaviour: behaviour, Live: uint64(strength(w) * 1e6)}
}

// Random implements [genome.Codec].
func (g *Game) Random(r *rand.Rand) sim.Warrior {
	code := make([]byte, 12)
	for i := range code {
		code[i] = byte(r.IntN(100))
	}
	return New(code...)
}

// Operators implements [genome.Codec]. The operator "spoil" never helps.
func (g *Game) Operators() []genome.Operator {
	setting := func(below int) func(r *rand.Rand, parent, _ sim.Warrior) sim.Warrior {
		return func(r *rand.Rand, parent, _ sim.Warrior) sim.Warrior {
			code := []byte(parent.Code())
			code[r.IntN(len(code))] = byte(r.IntN(below))
			return New(code...)
		}
	}
	return []genome.Operator{
		{Name: "change", Weight: 2, Apply: setting(SeriesByte)},
		{Name: "spoil", Weight: 2, Apply: setting(1)},
		{Name: "cross", Weight: 1, Crosses: true, Apply: func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
			cut := r.IntN(len(parent.Code()))
			return &Warrior{parent.Code()[:cut] + mate.Code()[cut:]}
		}},
	}
}

// Distance implements [genome.Codec].
func (g *Game) Distance(a, b sim.Warrior) (distance float64) {
	for i := range len(a.Code()) {
		if a.Code()[i] != b.Code()[i] {
			distance++
		}
	}
	return distance / float64(len(a.Code()))
}

// Removals implements [genome.Codec].
func (g *Game) Removals(sim.Warrior) []sim.Warrior { return nil }
