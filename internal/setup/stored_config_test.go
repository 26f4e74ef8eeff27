package setup

import (
	"strings"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func TestAStoredRunKeepsItsPMARS(t *testing.T) {
	config, err := configs.Default("nano")
	if err != nil {
		t.Fatal(err)
	}
	today, err := config.Resolved()
	if err != nil {
		t.Fatal(err)
	}
	for want, text := range map[string]string{"0.9.5": today, "0.9.2": strings.Replace(today, "pmars = '0.9.5'", "", 1)} {
		stored, err := StoredConfig(sim.Source{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		if got := stored.Machine.(*redcode.Rules).PMARS; got != want {
			t.Errorf("pmars is %q, want %q, for:\n%s", got, want, text)
		}
	}
}

func TestAStoredRunWithoutTheKeyKeepsTheExtinct(t *testing.T) {
	if stored := must(StoredConfig(sim.Source{Text: "rules = 'robots'"})); !stored.Storage.KeepExtinct {
		t.Error("it would lose them")
	}
}

func TestAStoredRunKeepsItsMeleeScore(t *testing.T) {
	t.Parallel()
	today := must(must(configs.Default("94m")).Resolved())
	for want, text := range map[string]string{redcode.SoleSurvivor: today, redcode.AsInDuels: "rules = '94m'"} {
		if got := must(StoredConfig(sim.Source{Text: text})).Machine.(*redcode.Rules).MeleeScore; got != want {
			t.Errorf("melee_score is %q, want %q, for:\n%s", got, want, text)
		}
	}
}
