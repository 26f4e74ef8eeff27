package engine

import (
	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/tomlfile"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// storedConfig reads a run's config. A stored config spells out every key, so one
// that names no pMARS is older than that key, and its results are 0.9.2's.
func storedConfig(source sim.Source) (*configs.Config, error) {
	config, err := configs.Parse(source, "")
	if err != nil {
		return nil, err
	}
	if rules, isRedcode := config.Machine.(*redcode.Rules); isRedcode && !tomlfile.Has(source, "machine.pmars") {
		rules.PMARS = "0.9.2"
	}
	return config, nil
}
