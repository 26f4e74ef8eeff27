package setup

import (
	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
	"github.com/evolve/evolve/sim/tomlfile"
)

// StoredConfig reads a run's config. A stored config spells out every key, so one that lacks
// a key is older than it: its results are pMARS 0.9.2's, its melees score as duels do, and it
// keeps every warrior.
func StoredConfig(source sim.Source) (*configs.Config, error) {
	config, err := configs.Parse(source, "")
	if err != nil {
		return nil, err
	}
	if rules, isRedcode := config.Machine.(*redcode.Rules); isRedcode && !tomlfile.Has(source, "machine.pmars") {
		rules.PMARS = "0.9.2"
	}
	if rules, isRedcode := config.Machine.(*redcode.Rules); isRedcode && !tomlfile.Has(source, "machine.melee_score") {
		rules.MeleeScore = redcode.AsInDuels
	}
	if !tomlfile.Has(source, "storage.keep_extinct") {
		config.Storage.KeepExtinct = true
	}
	return config, nil
}
