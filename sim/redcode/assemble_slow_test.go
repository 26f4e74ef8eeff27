//go:build slow

package redcode_test

import (
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func TestSlowGeneratedSourcesAssembleAsInPMARS(t *testing.T) { compareGeneratedSources(t, 2, 10_000) }

func TestSlowMutatedWarriorsAssembleAsInPMARS(t *testing.T) {
	pmars, icws88, built := newReference(t), gameOfPreset(t, "88"), 0
	writer := sourceWriter{Rand: rand.New(rand.NewPCG(3, 94))}
	listedWarriors(t, func(game *redcode.Game, source sim.Source, _ string) {
		pmars.agree(t, icws88, source.Text)
		for range 20 {
			if pmars.agree(t, game, writer.mutate(source.Text)) {
				built++
			}
		}
	})
	if t.Logf("%d mutants were good", built); built < 500 {
		t.Error("too few to compare")
	}
}
