//go:build slow

package koth

import (
	"math/rand/v2"
	"testing"
)

func TestSlowAllHillResultsMatchTheController(t *testing.T) {
	t.Parallel()
	checkHillResults(t, 1)
}

func TestSlowAllRandomBattlesMatchTheController(t *testing.T) {
	t.Parallel()
	checkRandomBattles(t, 1)
}

func TestSlowTunedEqualsPlain(t *testing.T) {
	t.Parallel()
	checkPairs(t, Presets()["koth"], 11, 2500, 16)
	checkPairs(t, Presets()["koth"], 12, 2, 0)
	r := rand.New(rand.NewPCG(13, 0))
	for range 250 {
		checkPairs(t, randomRules(r), r.Uint64(), 100, 32)
	}
}

func TestSlowTwinsEndAsTheyDoAlone(t *testing.T) {
	t.Parallel()
	checkTwins(t, Presets()["koth"], 14, 600, 500)
	r := rand.New(rand.NewPCG(15, 0))
	for range 150 {
		checkTwins(t, randomRules(r), r.Uint64(), 100, 200)
	}
}
