package kothcodec

import (
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/sim/koth"
)

func newGame(t testing.TB, rules koth.Rules) *koth.Game {
	t.Helper()
	game, err := koth.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestChildrenAreLegalUnderAnyRules(t *testing.T) {
	for _, rules := range []koth.Rules{
		koth.Presets()["koth"],
		{CoreSize: 16, Cycles: 1, Length: 1},
		{CoreSize: 16, Cycles: 1, Length: 7},
		{CoreSize: 32768, Cycles: 1, Length: 500},
	} {
		game := newGame(t, rules)
		codectest.Breed(t, game, New(game, genome.Lore{}))
	}
}
