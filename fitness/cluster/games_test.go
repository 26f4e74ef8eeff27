package cluster

import (
	"slices"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/games"
	"github.com/evolve/evolve/sim"
)

// A local pool is the cluster's plain twin.
func TestEveryGameGetsTheLocalAnswers(t *testing.T) {
	for _, name := range games.Names() {
		if !slices.Contains([]string{"koth", "nano", "94", "vm42-short", "robots"}, name) {
			continue // another preset has the same game
		}
		t.Run(name, func(t *testing.T) {
			s := newSite(t, 0)
			config, err := configs.Default(name)
			if err != nil {
				t.Fatal(err)
			}
			rules, err := engine.OpenRules(config)
			if err != nil {
				t.Fatal(err)
			}
			hill, err := rules.LoadHill(s.notice)
			if err != nil {
				t.Fatal(err)
			}
			hill = fitness.NewHill(hill.Opponents[:4], hill.Objective)
			runner := s.runner(rules.Game, 0, brisk())
			s.employ(Worker{Name: "far", Cores: 2, Open: func([]byte) (sim.Game, error) { return rules.Spec.Open() }})
			s.begin(runner, rules.Game, boutsOf(rules.Game, hill, 6))()
		})
	}
}
