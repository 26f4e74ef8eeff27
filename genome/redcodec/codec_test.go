package redcodec

import (
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/sim/redcode"
)

func newGame(t testing.TB, rules redcode.Rules) *redcode.Game {
	t.Helper()
	game, err := redcode.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestChildrenAreLegalUnderAnyRules(t *testing.T) {
	all := redcode.Presets()
	all["least"] = redcode.Rules{CoreSize: 2, Cycles: 1, Processes: 1, Length: 1, Distance: 1}
	all["two lines"] = redcode.Rules{CoreSize: 7, Cycles: 9, Processes: 2, Length: 2, Distance: 2, ICWS88: true, EvolvePSpace: true}
	all["most"] = redcode.Rules{CoreSize: redcode.MaxCoreSize, Cycles: 9, Processes: 9, Length: 1000, Distance: 1000}
	for name, rules := range all {
		t.Run(name, func(t *testing.T) {
			game := newGame(t, rules)
			usesPSpace := false
			for _, child := range codectest.Breed(t, game, New(game, genome.Lore{})) {
				for _, in := range child.(*redcode.Warrior).Instructions() {
					usesPSpace = usesPSpace || in.Op == redcode.LDP || in.Op == redcode.STP
				}
			}
			if want := rules.EvolvePSpace && !rules.ICWS88; usesPSpace != want {
				t.Errorf("P-space used: %v, want %v", usesPSpace, want)
			}
		})
	}
}
