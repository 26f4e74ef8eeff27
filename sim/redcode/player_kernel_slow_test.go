//go:build slow && cgo && !purego

package redcode

import (
	"flag"
	"math/rand/v2"
	"testing"
)

var soak = flag.Int("redcode.soak", 1, "how many seeds the kernel's slow test tries")

func TestSlowKernelAgreesWithThePlainInterpreter(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*soak) {
		compareEveryWord(t, 100+seed, 60, "0.9.5", false)
		compareEveryWord(t, 100+seed, 30, "0.9.5", true)
		compareEveryWord(t, 100+seed, 10, "0.9.2", true)
		compareRandomLineUps(t, 100+seed, 200, func(random *rand.Rand) Rules { return meleeRules(random, 12) })
		compareRandomLineUps(t, 100+seed, 10, largeMeleeRules)
		compareRandomLineUps(t, 100+seed, 1500, randomRules)
		compareRandomLineUps(t, 100+seed, 40, largeRules)
		for preset, pairs := range map[string]int{"nano": 20000, "tiny": 2000, "94nop": 150} {
			compareMutants(t, 100+seed, preset, pairs)
		}
	}
}

// compareMutants plays what a search would: good warriors, slightly changed.
func compareMutants(t *testing.T, seed uint64, preset string, pairs int) {
	random := rand.New(rand.NewPCG(seed, 6))
	game, warriors := realWarriors(t, preset)
	r := newRig(game)
	for range pairs {
		a, b := mutant(t, random, game, warriors), warriors[random.IntN(len(warriors))]
		r.compare(t, r.drawSeatings(random, 1), a, b)
	}
}
