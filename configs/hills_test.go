package configs

import (
	"testing"

	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/testkit"
)

func TestEveryPresetHasAHillThatFitsOrPlaysItsChampions(t *testing.T) {
	for _, rules := range games.Names() {
		config, err := Default(rules)
		if err != nil {
			t.Fatal(err)
		}
		game, err := games.Spec{Rules: rules}.Open()
		if err != nil {
			t.Fatal(err)
		}
		sources, err := config.BuiltinHill()
		if hasHill := err == nil; hasHill != (len(config.Hill.Warriors) > 0) || hasHill != (config.Hill.JoinEvery == 0) {
			t.Errorf("%s: the built-in hill gives %v, but the default is %+v", rules, err, config.Hill)
		}
		for _, source := range sources {
			testkit.Assemble(t, game, source)
		}
	}
}
